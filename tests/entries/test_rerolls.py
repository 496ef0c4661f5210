import pytest

from edad.ledger.core.faces import Chance


@pytest.fixture
def duel(game):
    game("""
        character add Brann --player Hugo con=8 --item axe
        character add Corbin --npc con=6 --item axe
        character add Témoin
        session start
        fight start --side a=Brann --side b=Corbin --order Brann,Corbin
    """)
    return game


def blow(game, faces):
    declared = game(f"fight act Brann attack Corbin --dice {faces}")["entry"]
    return declared, game("fight next")["entry"]


def corbin(game, more=""):
    fighter = game(f"fight show {more}")["fighters"]["Corbin"]
    return fighter["hp"], fighter["down"]


def test_a_rerolled_test_reads_as_one_story(game):
    game("character add Brann stealth=4\ntest Brann stealth --dc 15 --dice 3")
    assert game.text("karma reroll Brann --dice 12") == (
        "[4] Brann spends karma to reroll stealth (entry 3, a failure): 3 becomes 12. "
        "Brann tests stealth: 12 + 4 stealth = 16, beats difficulty 15: success. "
        "Brann: karma −1, now 59."
    )


def test_a_reroll_uses_the_sheet_as_it_was_and_leaves_the_other_die(game):
    game(
        "character add A\ncharacter add B\ntest A agility --vs B --dice 5,9\nbuy A skill agility 5"
    )
    assert [roll["total"] for roll in game("karma reroll A --dice 8")["rolls"]] == [8, 9]


def test_a_miss_becomes_a_kill_with_the_damage_die_typed_at_the_time(duel):
    _, resolved = blow(duel, "2,6")
    assert duel("karma reroll Brann --dice 15")["order"] == ["Brann"]
    assert corbin(duel) == (0, True)
    assert corbin(duel, f"--at {resolved}") == (6, False)


def test_a_second_face_typed_with_a_reroll_is_explained_only_when_it_is_not_used(duel):
    blow(duel, "2,1")
    assert "other dice stay" in duel("karma reroll Brann --dice 15,3")["warnings"][0]
    assert corbin(duel) == (5, False)
    assert not duel("karma reroll Brann --dice 16")["warnings"]


def test_the_fallen_rise_and_a_damage_die_comes_back_the_same(duel):
    blow(duel, "15")
    wounded = corbin(duel)
    duel("karma reroll Brann --dice 1")
    assert corbin(duel) == (6, False)
    duel("karma reroll Brann --dice 14")
    assert corbin(duel) == wounded


def test_a_roll_is_cited_by_its_declaration_its_reroll_or_its_purpose(duel):
    declared, _ = blow(duel, "15,1")
    again = duel(f"karma reroll Brann --entry {declared} --dice 16")["entry"]
    duel(f"karma reroll Brann --entry {again} --roll dégâts --dice 4")
    assert corbin(duel) == (2, False)
    duel.refuses("karma reroll Brann --roll parry", "entry.which-roll", purposes="damage, hit")


def test_undoing_a_reroll_refunds_it_and_restores_the_outcome_before(duel):
    _, resolved = blow(duel, "2,3")
    first = duel("karma reroll Brann --dice 15")["entry"]
    second = duel("karma reroll Brann --dice 1")["entry"]
    duel.refuses(f"undo {first}", "entry.restated-since", later=second)
    duel.refuses(f"undo {resolved}", "entry.restated-since", later=second)
    duel("undo")
    assert (corbin(duel), duel("sheet Brann")["karma"]) == ((3, False), 59)


@pytest.mark.parametrize("since", ["fight pass Corbin", "damage Brann 1", "fight end"])
def test_it_is_too_late_once_play_has_built_on_the_roll_and_no_die_is_drawn(duel, since):
    blow(duel, "2,3")
    duel("option dice.missing ask")
    later = duel(since)["entry"]
    duel.context.chance = Chance(ask=lambda die: pytest.fail("a refusal gave a free try"))
    duel.refuses("karma reroll Brann --force quand-même", "entry.too-late", later=later)


def test_talk_and_bystanders_do_not_make_it_too_late(duel):
    blow(duel, "2,3")
    duel("note on discute\ndamage Témoin 1\nfight pass Corbin\nundo\nkarma reroll Brann --dice 15")
    assert corbin(duel) == (3, False)


def test_a_secret_wound_since_neither_blocks_a_reroll_nor_leaves_anyone_up_at_zero(duel):
    blow(duel, "2,3")
    duel("damage Corbin 4\nkarma reroll Brann --dice 15")
    assert corbin(duel) == (-1, True)
    assert duel("fight show --as table")["order"] == ["Brann"]


def test_any_other_roll_closes_with_its_session(duel):
    duel("test Témoin stealth --dc 10\nsession end")
    duel.refuses("karma reroll Témoin", "entry.session-closed")


def test_initiative_can_be_rerolled_until_someone_acts(game):
    game("character add A\ncharacter add B\nfight start --side a=A --side b=B --dice 3,10")
    assert game("karma reroll A --roll initiative --dice 18")["order"] == ["A", "B"]


def test_a_plain_roll_is_rerolled_whole(game):
    game("character add A\nroll 2d6+1 --by A --dice 1,2")
    assert "reroll the dice (entry 3): 1, 2 becomes 5, 6" in game.text("karma reroll A --dice 5,6")
