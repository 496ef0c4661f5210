"""A correction that restates what follows from it."""

import pytest

from edad.ledger.messages import Message
from fords import CAST, START, blow

MEND = "correct {} --dice 3 --reason lapsus"


@pytest.fixture
def healed(game):
    """The entries of a misread wound, and of the healing that followed it."""
    game("character add Orsin --player Marc con=30")
    entries = [game(line)["entry"] for line in ("damage Orsin 1d6 --dice 5", "heal Orsin 99")]
    game("damage Orsin 2")
    return entries


def assert_sound(game):
    audit = game("audit")
    assert (audit["problems"], audit["differences"]) == ([], [])


def test_a_plain_correction_is_refused_and_points_to_carry(game, healed):
    wound, rest = healed
    refusal = game.refuses(MEND.format(wound), "entry.carry-it", later=rest)
    assert "--carry" in refusal.render("en")


def test_what_follows_is_restated_for_everyone_and_can_be_taken_back(game, healed):
    wound, rest = healed
    before = game.text("why Orsin hp")
    mended = game(f"{MEND.format(wound)} --carry")
    assert mended["carried"] == [rest]
    assert f"Entry {rest} now reads: Orsin: HP +3" in mended["text"]
    assert game("sheet Orsin")["hp"] == game("sheet Orsin --as Marc")["hp"] == 28
    amended = {entry["entry"]: entry["amended_by"] for entry in game("log --as Marc")["entries"]}
    assert amended[wound] == amended[rest] == [mended["entry"]]
    assert_sound(game)
    game("undo")
    assert game.text("why Orsin hp") == before
    assert_sound(game)


def test_a_preview_shows_each_entry_both_ways_and_writes_nothing(game, healed):
    wound, rest = healed
    head = game.campaign.stream.head
    preview = game(f"{MEND.format(wound)} --carry --dry-run")
    assert (preview["entry"], preview["carried"]) == (None, [rest])
    assert preview["restated"][1] == {
        "entry": rest,
        "before": "Orsin: HP +5.",
        "after": "Orsin: HP +3.",
    }
    assert game.campaign.stream.head == head


def test_a_preview_says_when_it_had_to_roll_a_die(game):
    game(CAST + START)
    declared, _ = blow(game, "Héros", "Orque", "2")
    line = f"correct {declared} --reason lapsus --carry --dry-run --dice 17"
    assert "never rolled" in game.text(line)
    assert "never rolled" not in game.text(f"{line},4")


def test_nothing_is_carried_if_a_later_entry_becomes_impossible(game):
    game(CAST + START)
    slip, _ = blow(game, "Héros", "Orque", "15,1")
    answer, _ = blow(game, "Orque", "Héros", "17,5")
    line = f"correct {slip} --dice 15,6 --reason lapsus"
    game.refuses(f"{line} --carry", "entry.in-the-way", later=answer)
    game.refuses(f"{line} --carry", "entry.now-refused")
    assert "--carry" not in game.refuses(line, "entry.in-the-way").render("en")


def test_a_blow_that_was_rerolled_is_carried_with_its_new_die(game):
    game(f"{CAST}{START}")
    wound = game("damage Héros 1d10 --dice 9")["entry"]
    blow(game, "Héros", "Orque", "2")
    _, struck = blow(game, "Orque", "Héros", "2,5")
    game("cult add Lune\nprovidence adjust Héros Lune 1 don")
    game("providence reroll Héros Lune --roller Orque --dice 17")
    assert game("fight show")["fighters"]["Héros"]["down"]
    assert game(f"{MEND.format(wound)} --carry")["carried"] == [struck]
    assert game("fight show --as Marc")["fighters"]["Héros"]["hp"] == 4
    assert not game("fight show --as Marc")["fighters"]["Héros"]["down"]
    assert_sound(game)


def test_secret_entries_are_carried_in_secret_and_never_carry_public_ones(game):
    game(CAST + START)
    wound = game("damage Orque 1d4 --dice 1")["entry"]
    rest = game("heal Orque 9")["entry"]
    before = game.text("log --as Marc")
    mended = game(f"{MEND.format(wound)} --carry")
    assert mended["carried"] == [rest]
    assert game.text("log --as Marc") == before
    unseen = game("damage Orque 1d4 --dice 1")["entry"]
    both = game("heal Héros,Orque 9")["entry"]
    cause = Message("entry.other-outcome")
    game.refuses(f"{MEND.format(unseen)} --carry", "entry.in-the-way", later=both, cause=cause)


@pytest.mark.parametrize(
    ("dice", "right", "remedy", "hp"),
    [("17,6", "17,1", "heal Héros 5", 4), ("17,1", "17,6", "damage Héros 5", -1)],
)
def test_a_correction_that_is_too_late_gives_the_difference_to_type(game, dice, right, remedy, hp):
    game(CAST + "character set Héros con=5\ncharacter add Page --player Zoé con=30")
    game("fight start --side a=party --side b=Orque --order Orque,Héros,Page")
    declared, _ = blow(game, "Orque", "Héros", dice)
    game(f"fight pass {game('fight show')['may_act'][0]}")
    line = f"correct {declared} --dice {right} --reason lapsus --carry"
    refusal = game.refuses(line, "entry.make-good-in-hp", lines=f"{remedy} --about {declared}")
    game(next(line for line in refusal.render("fr").splitlines() if "--concerne" in line))
    assert game("sheet Héros")["hp"] == hp
    game("heal Héros 99")
    said = game.refuses(line, "entry.in-the-way").render("en")
    assert ("back at full hit points" in said) == remedy.startswith("heal")


def test_no_difference_is_given_from_a_die_that_nobody_rolled(game):
    game(CAST + "character set Orque con=1\n" + START)
    declared, _ = blow(game, "Héros", "Orque", "2")
    blow(game, "Orque", "Héros", "17,5")
    line = f"correct {declared} --reason lapsus --carry --dice 18"
    game.refuses(line, "entry.make-good-with-die")
    game.refuses(f"{line},4", "entry.make-good-in-hp", lines=f"damage Orque 4 --about {declared}")


def test_a_preview_and_a_refusal_name_the_die_of_each_face(game):
    game(CAST + "fight start --side a=Héros --side b=Orque --order Orque,Héros")
    game("fight act Orque attack Héros --dice 17,5\nfight react Héros parry --dice 3")
    line = f"correct {game('fight next')['entry']} --reason lapsus --dice 17"
    preview = game.text(f"{line},2 --dry-run")
    assert "17 for Orque's d20 (attack), then 2 for Héros's d20 (parry)." in preview
    assert "No face was given for: Orque's d6 (damage)." in preview
    game.refuses(f"{line},3", "entry.face-for", face=3, die="Héros's d20 (parry)")


def test_a_written_correction_names_the_die_of_each_face(game):
    game(CAST + "fight start --side a=Héros --side b=Orque --order Orque,Héros")
    game("fight act Orque attack Héros --dice 17,5\nfight react Héros parry --dice 3")
    told = game.text(f"correct {game('fight next')['entry']} --reason lapsus --dice 17,2")
    assert "then 2 for Héros's d20 (parry)." in told


def test_a_correction_gives_the_balance_apart_from_the_old_entry(game):
    game("character add Orsin con=30")
    wound = game("damage Orsin 1d6 --dice 5")["entry"]
    game("damage Orsin 10")
    restated, total = game(MEND.format(wound))["text"].split("\n")
    assert restated.endswith("Orsin: HP −3. Reason: lapsus")
    assert total == "In all: Orsin: HP +2, now 17."


def test_a_carried_entry_that_only_moves_the_turn_says_to_whom(game):
    game("character add A\ncharacter add B\ncharacter add X --npc con=1\ncharacter add Y --npc")
    game("fight start --side a=A,B --side b=X,Y --order A,B,Y,X")
    declared, _ = blow(game, "A", "X", "2")
    moved = game("fight pass B\nfight next")["entry"]
    game(f"correct {declared} --dice 15,2 --reason lapsus --carry")
    assert f"Entry {moved} now reads: The turn goes to Y. Reason: lapsus" in game.text("log")
