"""Foundry's exported chat log, and Roll20's chat pasted into a file."""

from other_tools import dice, imported, lines, rolls_of, save

LOG = f"\n{'-' * 27}\n".join(
    [
        "[2/7/2026, 9:15:03\u202fPM] Maë\n19\n1d20 + 1d4[feu] + 2 = 14 + 3 + 2 = 19",
        "[2/7/2026, 9:16:00 PM] Tom\nDonc 2 = 1 + 1 = 2",
        "[2/7/2026, 9:17:00 PM] Tom\n2d20kh - 1 = 17 - 1 = 16\n3d6 = 9 = 9",
        "[2/7/2026, 9:18:00 PM] Tom\nFronde\n1d20 + 1\n12",
    ]
)


def test_foundrys_log_gives_each_total_and_the_faces_of_lone_dice(game):
    told = game(f"import rolls {save(LOG)} --public")
    assert (told["hidden"], told["unread"]) == (0, 1)
    assert [(r.speaker, r.time, dice(r), r.total) for _, r in imported(game)] == [
        ("Maë", "2026-02-07T21:15:03", [(14, 1, 20), (3, 1, 4)], 19),
        ("Tom", "2026-02-07T21:17:00", [], 16),
        ("Tom", "2026-02-07T21:17:00", [], 9),
    ]
    assert game(f"import rolls {save(LOG)}")["imported"] == 0


def test_foundrys_log_does_not_say_what_was_whispered_so_it_is_the_gms(game):
    game(f"import rolls {save(LOG)}")
    assert {audience for audience, _ in imported(game)} == {"gm"}


def test_roll20s_pasted_chat_gives_speakers_faces_and_secrets(game):
    file = lines(
        "Tom: on y va ?",
        "8:04PMMaë:rolling 2d4+1d6+1\n(\n3\n+\n1\n)+(\n6\n)+1\n=\n11",
        "(To GM)rolling 1d20\n(\n2\n)\n= 2",
        "(From Tom): rolling 1d8\n(\n5\n)\n= 5",
        "Tom: rolling 1d20\nIl manque le résultat.",
    )
    assert game(f"import rolls {file}")["unread"] == 1
    assert [(seen, r.speaker, dice(r), r.total) for seen, r in imported(game)] == [
        ("table", "Maë", [(3, 1, 4), (1, 1, 4), (6, 1, 6)], 11),
        ("gm", "Maë", [(2, 1, 20)], 2),
        ("gm", "Tom", [(5, 1, 8)], 5),
    ]


def test_a_longer_paste_adds_only_what_is_new(game):
    throw = "Maë: rolling 1d6\n(\n4\n)\n= 4\n"
    rolls_of(game, throw * 2)
    assert game(f"import rolls {save(throw * 3)}")["imported"] == 1
