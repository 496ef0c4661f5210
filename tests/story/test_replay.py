import pytest

from edad.projections.fights import frames
from fords import ford, written

FIGHT = """
    fight start Gué --side a=Brann --side b=Loup --order Brann,Loup
    fight act Brann attack Loup --dice 3,4
    fight react Loup dodge --dice 2
    fight next
    karma reroll Brann --dice 14
    fight act Brann attack Loup --dice 9,1
    undo
    damage Loup 1
    heal Brann 1d4
    character rename Loup Croc
    fight pass Brann
    fight next
    fight end
"""


@pytest.fixture
def duel(game):
    game("""
        character add Brann --player Hugo str=14 dex=12 sword=5 --item sword
        character set Brann --feat weapon-handling:sword
        character add Loup --npc str=20 con=30 --item leather
    """)
    return game


@pytest.mark.parametrize("viewer", ["gm", "Hugo"])
def test_each_frame_is_what_fight_show_gave_at_the_time(duel, viewer):
    shown = {}
    for line in FIGHT.strip().splitlines():
        entry = duel(line)["entry"]
        shown[entry] = duel(f"fight show --as {viewer}")
    duel("damage Brann 3")
    duel.reopen()
    frames = duel(f"replay --as {viewer}")["frames"]
    assert len(frames) >= 11
    for frame in frames:
        assert {key: frame[key] for key in shown[frame["entry"]]} == shown[frame["entry"]]
    assert duel(f"fight show --as {viewer}") == shown[entry]


def test_a_replay_gives_the_arithmetic_and_marks_what_was_changed(duel):
    duel(FIGHT)
    text = duel.text("replay")
    assert "14 + 7 sword + 2 handling = 23, beats the leather's 13" in text
    assert "rerolled in" in text
    assert "undone in" in text


def test_an_answer_says_who_is_next_and_what_they_can_do(duel):
    said = duel.text("fight start --side a=Brann --side b=Loup --order Brann,Loup")
    assert "To act: Brann (attack" in said
    assert "May react: Loup (dodge" in duel.text("fight act Brann attack Loup")


@pytest.mark.parametrize("revealed", [False, True])
def test_a_corrected_blow_shows_what_it_became_where_it_was_struck(game, revealed):
    *_, declared, struck = ford(game)
    game("fight end\nheal Héros 99" + "\nreveal --fight" * revealed)
    mended = game(f"correct {declared} --dice 17,6 --reason lapsus --carry")["entry"]

    def corrected():
        frames = game("replay --as Marc")["frames"]
        return {frame["entry"]: frame["corrected"] for frame in frames if frame["corrected"]}

    [(entry, text)] = corrected().items()
    assert entry == struck and text.startswith(f"Corrected later, in {mended}: Orque attacks")
    assert "HP −6, now 6" in text and "HP +" not in text
    assert ("GM's part" in text) != revealed
    assert f"Corrected later, in {mended}" in game.text("replay --as Marc")
    assert f"Corrected later, in {mended}" in written(game, "replay --as Marc").read_text("utf-8")
    game("undo")
    assert not corrected()


ASIDES = """
    karma bonus Brann bravo
    give Brann or 3
    affinity shift Brann Loup -1 il mord
    thread open Qui a lâché le loup ?
    note Il pleut --on Gué
"""


def test_a_step_is_shown_for_what_changes_only_the_choices(duel):
    duel("equip Loup shortbow\ngive Loup arrows 1")
    entries = [duel("fight start --side a=Brann --side b=Loup --order Loup,Brann")["entry"]]
    for line in ("give Loup arrows -1", "give Loup flèche 2", "action add Loup morsure attack"):
        before = duel("fight show")["choices"]
        duel(ASIDES)
        entries.append(duel(line)["entry"])
        assert duel("fight show")["choices"] != before
    assert [frame["entry"] for frame in duel("replay")["frames"]] == entries


@pytest.mark.parametrize("more", ["", "--html page.html", "--what-if {entry}:Brann=20"])
def test_choices_that_are_not_shown_are_not_worked_out(duel, more, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    duel("fight start --side a=Brann --side b=Loup --order Brann,Loup")
    duel("fight act Brann attack Loup --dice 3,4")
    entry = duel("fight next")["entry"]
    duel(ASIDES)
    monkeypatch.setattr(frames, "suggested", lambda state: pytest.fail("choices were worked out"))
    assert duel.text(f"replay {more.format(entry=entry)}")


def test_the_log_does_not_repeat_whose_turn_a_corrected_blow_made_it(game):
    *_, declared, struck = ford(game)
    game("fight end")
    mended = game(f"correct {declared} --dice 17,6 --reason lapsus --carry")["entry"]
    told = {entry["entry"]: entry["text"] for entry in game("log")["entries"]}
    assert "To act" in told[struck]
    assert "Orque attacks" in told[mended] and "To act" not in told[mended]
