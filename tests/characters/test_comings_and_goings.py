import pytest


@pytest.fixture
def party(game):
    game("character add Brann\ncharacter add Maëlle\ncharacter add Tybalt")
    return game


def present(game):
    return [roll["by"] for roll in game("roll 1d6 --by party")["rolls"]]


def test_the_party_is_those_who_are_present(party):
    party("session start --absent mae,tyb")
    assert present(party) == ["Brann"]
    party("session join Tybalt")
    assert present(party) == ["Brann", "Tybalt"]
    party.refuses("session join Brann", "story.already-present")
    party("session end")
    assert len(present(party)) == 3


def test_the_dead_leave_the_fight_and_the_party_until_they_return(party):
    party("fight start --side a=Brann --side b=Maëlle,Tybalt --order Brann,Maëlle,Tybalt")
    assert party("character retire Brann --dead")["may_act"] == ["Maëlle"]
    assert present(party) == ["Maëlle", "Tybalt"]
    party.refuses("test Brann stealth", "character.not-active")
    party("character return Brann")
    assert party("sheet Brann")["status"] == "active"


def test_healing_stops_at_the_maximum_and_raises_the_fallen(party):
    party("damage Brann 12\nheal Brann 2")
    assert party("sheet Brann")["down"] is True
    party("heal Brann 99")
    assert [party("sheet Brann")[key] for key in ("hp", "down")] == [10, False]


def test_loot_adds_up_under_one_spelling_and_never_goes_below_zero(party):
    party("give Brann pièces d'or 40\ngive Brann -15 PIECES D'OR\ngive Brann une corde")
    assert party("sheet Brann")["goods"] == {"pièces d'or": 25, "une corde": 1}
    party.refuses("give Brann pièces d'or -26", "character.not-enough", held=25)
    party.refuses("give Brann pièce d'or -1", "character.has-none", owned="pièces d'or, une corde")
    assert len(party("log --kind loot")["entries"]) == 3


def test_the_table_is_told_when_a_combatant_is_renamed(new_game):
    game = new_game()
    game("character add A\ncharacter add Duc --npc\ncharacter rename Duc Masque")
    game("fight start --side a=A --side b=Masque --order A,Masque\ncharacter rename Masque Roi")
    told = game.text("log --as table")
    assert ("Masque is now called Roi." in told, "Duc" in told) == (True, False)
    assert game("fight show --as table")["order"] == ["A", "Roi"]
    assert (
        "A: attack on Roi" in game("fight act A attack Roi\nlog --as table")["entries"][-1]["text"]
    )
    assert game("undo\nundo\nfight show --as table")["order"] == ["A", "Masque"]


def test_a_death_that_was_not_recorded_is_pointed_out(game):
    game("character add Pipo --player Marc\ncharacter add Brann --player Hugo\ngive purse gold 8")
    remedy = "character retire Pipo --dead"
    assert not game("split gold 2")["warnings"] + game("condition Pipo add asleep")["warnings"]
    game("damage Pipo 30")
    for line in ("condition Pipo add Mort", "condition Pipo add dead", "split gold 2"):
        [warning] = game(line)["warnings"]
        assert warning.endswith(remedy)
    assert not game(f"{remedy}\nsplit gold")["warnings"]
