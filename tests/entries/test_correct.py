import pytest

from edad.ledger.messages import Message


@pytest.fixture
def duel(game):
    game("""
        character add Brann --player Hugo con=20 --item axe
        character add Corbin --npc con=6 --item axe
        session start
        fight start Gué --side a=Brann --side b=Corbin --order Corbin,Brann
    """)
    return game


def hp(game, name="Brann"):
    return game(f"sheet {name}")["hp"]


def test_a_die_is_restated_through_its_declaration_and_the_two_are_linked(duel):
    slip = duel("fight act Corbin attack Brann --dice 14,6")["entry"]
    resolved = duel("fight next")["entry"]
    duel("fight pass Brann\nfight next\nfight end\nsession end")
    mended = duel(f"correct {slip} --dice 14,2 --reason lapsus")["entry"]
    assert hp(duel) == 18
    amended = {entry["entry"]: entry["amended_by"] for entry in duel("log")["entries"]}
    assert amended[slip] == amended[resolved] == [mended]
    assert f"corrected in {mended}" in duel.text("replay")
    assert duel("replay")["frames"][-1]["fighters"]["Brann"]["hp"] == 18
    assert "lapsus" in duel.text("export --session 1")
    duel("undo")
    assert hp(duel) == 14


def test_faces_that_are_left_out_stay_as_they_were(duel):
    slip = duel("fight act Corbin attack Brann --dice 4,5")["entry"]
    duel(f"correct {slip} --dice 14 --reason lapsus\nfight next")
    assert hp(duel) == 15


def test_a_correction_that_would_change_later_play_shows_how_to_make_good(duel):
    duel("fight pass Corbin\nfight next\nfight act Brann attack Corbin --dice 14,2")
    slip = duel("fight next")["entry"]
    blocker = duel("fight act Corbin attack Brann")["entry"]
    duel.refuses(f"correct {slip} --dice 14,6 --reason lapsus", "entry.in-the-way", later=blocker)
    amends = duel(f"karma adjust Brann 1 pardon --about {slip}")["entry"]
    assert f"amended by {amends}" in duel.text("log")
    assert f"amended by {amends}" in duel.text("export")


def test_a_note_or_a_reason_is_reworded_for_its_own_audience(duel):
    note = duel("note le POTON ment --secret")["entry"]
    duel(f'correct {note} --text "le PASSEUR ment" --reason lapsus')
    bonus = duel("karma bonus Brann bravp")["entry"]
    duel(f"correct {bonus} --text bravo --reason lapsus")
    assert duel("status")["notes"] == [{"entry": note, "text": "le PASSEUR ment"}]
    assert [m["reason"] for m in duel("karma statement Brann")["movements"][1:]] == ["bravo"]
    assert "PASSEUR" not in duel.text("export --format jsonl --as Hugo")


def test_the_die_typed_for_a_reroll_can_be_corrected_and_is_paid_once(duel):
    slip = duel("test Brann stealth --dc 10 --dice 2\nkarma reroll Brann --dice 1")["entry"]
    assert duel(f"correct {slip} --dice 11 --reason lapsus")["success"] is True
    assert duel("sheet Brann")["karma"] == 59


def test_a_secret_entry_cannot_be_corrected_into_a_public_fall(duel):
    slip = duel("damage Corbin 1d6 --dice 1")["entry"]
    duel.refuses(f"correct {slip} --dice 6 --reason lapsus", "entry.would-go-public")


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("--dice 5", Message("input.blank-text", what=Message("word.reason"))),
        ("--reason lapsus", "entry.nothing-to-correct"),
        ("--dice 4 --reason lapsus", "entry.unchanged"),
        ("--dice 7 --reason lapsus", Message("dice.impossible-face", face=7)),
        ("--text autre --reason lapsus", "entry.no-text"),
    ],
)
def test_an_empty_or_impossible_correction_is_refused(duel, how, cause):
    duel.refuses(f"correct {duel('damage Brann 1d6 --dice 4')['entry']} {how}", cause)
