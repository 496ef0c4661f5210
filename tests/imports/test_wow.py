import pytest

from other_tools import dice, rolls_of, save, wow_line


@pytest.mark.parametrize(
    "said",
    [
        "Maë rolls 74 (8-85)",
        "Maë obtient un 74 (8-85).",
        "Maë obtient un\u00a074 (8-85).",
        "Maë würfelt. Ergebnis: 74 (8-85)",
        "Maë tira los dados y obtiene 74 (8-85)",
        "Maë выбрасывает 74 (8-85)",
    ],
)
def test_each_language_of_the_game_is_read(game, said):
    [roll] = rolls_of(game, wow_line(5, said))
    assert (roll.speaker, roll.time, roll.formula) == ("Maë", "3/9 20:00:05", "1R8-85")
    assert (dice(roll), roll.total) == ([(74, 8, 85)], 74)


def test_speech_that_quotes_a_roll_is_not_one(game):
    said = ["Tom dit : Maë obtient un 100 (1-100).", "[Groupe] Tom: rolls 9 (1-20)"]
    lines = [wow_line(n, text) for n, text in enumerate([*said, "Tom rolls 3 (1-20)"])]
    assert [roll.total for roll in rolls_of(game, "\n".join(lines))] == [3]


def test_a_name_is_tied_to_its_character_whatever_its_realm(game):
    game("character add Maë")
    [roll] = rolls_of(game, "3/9/2025 21:04:05.120-4  Mae-KirinTor rolls 3 (1-20)")
    assert (roll.speaker, roll.time) == ("Mae-KirinTor", "2025-03-09T21:04:05")
    assert "Maë rolls" in game.text("log --character Maë")


def test_an_impossible_face_and_a_log_with_no_roll_are_refused(game):
    game.refuses(
        f"import rolls {save(wow_line(0, 'Tom rolls 21 (1-20)'))}", "import.wow-impossible", line=1
    )
    game.refuses(f"import rolls {save(wow_line(0, 'Tom dit : Bonsoir'))}", "import.no-rolls")


def test_a_name_may_have_two_words_and_an_unknown_wording_is_counted(game):
    said = ["Maë Durand obtient un 8 (1-20).", "Tom prétend rolls 20 (1-20)", "Tom tira 4 (1-20)"]
    file = save("\n".join(wow_line(n, text) for n, text in enumerate(said)))
    told = game(f"import rolls {file}")
    assert (list(told["speakers"]), told["unread"]) == (["Maë Durand"], 2)
