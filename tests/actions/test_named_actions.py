"""Actions on a sheet: saving them, finding them, and who may play them."""

import pytest

from controlling import sheet_offers
from edad.cli.language import run
from edad.ledger.core.faces import Chance
from edad.ledger.fights.offers import suggested
from edad.ledger.offers.viewer import Offers
from support import refusing


def test_it_is_on_the_sheet_until_it_is_removed(table, tmp_path):
    game = table.game
    assert game("sheet C")["actions"]["blast"]["half"] == "yes"
    assert "moitié=oui" in game.text("sheet C --lang fr")
    game(f'sheet C --html "{tmp_path / "c.html"}"')
    assert "Blast" in (tmp_path / "c.html").read_text("utf-8")
    game("action remove C bl")
    assert game("sheet C")["actions"] == {}
    game("undo")
    assert list(game("sheet C")["actions"]) == ["blast"]


def test_a_copy_has_the_actions_of_its_model_and_then_its_own(game):
    game("character add Rat --model\naction add Rat morsure jet=1d20+3 contre=armour dégâts=1d4")
    game("character add Rat --like Rat --npc --count 2\naction add Rat1 MORSURE damage=2")
    assert game("sheet Rat1")["actions"] == {"morsure": {"damage": "2"}}
    keys = {"roll": "1d20+3", "vs": "armour", "damage": "1d4"}
    assert game("sheet Rat2")["actions"] == {"morsure": keys}
    assert "morsure" not in game.text("log --as table")


def test_a_fault_is_refused_when_it_is_saved(game, new_game):
    game.refuses("action add A bolt damge=1d6", "input.unknown-key-near")
    game.refuses("action add A bolt rounds=2", "action.needs.condition")
    game.refuses("action add A bolt save=wis", "action.save-needs-dc")
    game.refuses("action add A passer", "character.reserved-name")
    game.refuses("action remove A bolt", "input.unknown-none")
    other = new_game("edad")
    other("character add A")
    other.refuses("action add A bolt damage=1d6", "action.of-what-kind")


def test_it_is_offered_first_with_its_dice_in_order(table):
    table.start()
    for offers in (suggested(table.game.campaign.state()), Offers(table.game.campaign).in_fight()):
        offer = next(iter(offers))
        assert (offer.what, offer.aim, offer.targets[0].name) == ("blast", "several", "X")
        assert [dice.purpose for dice in offer.dice][-2:] == ["damage", "save"]
    targets = [target.id for target in offer.targets[:2]]
    assert table.game.campaign.send(offer.command(*targets), chance=Chance(1)).entry


def test_outside_a_fight_it_is_offered_as_a_roll(table):
    offers = sheet_offers(table.game, "C", "player:Chloé")
    [offer] = [offer for offer in offers if offer.what == "blast"]
    assert offer.possible and offer.dice[-1].purpose == "damage"
    assert table.game.campaign.send(offer.command(), sender="player:Chloé").entry


def test_it_takes_the_place_of_the_bare_action_of_its_name(game):
    game("action add A attaque damage=4\nfight start --side a=A --side b=X --order A,X")
    assert [o.what for o in suggested(game.campaign.state()) if o.what] == ["attaque"]
    assert game("fight act A attack X")["fighters"]["X"]["hp"] == 11


def test_a_beginning_finds_it_and_a_blank_key_is_dropped(game):
    game("action add A givre damage=4 save=wis dc=1\nfight start --side a=A --side b=X --order A,X")
    assert game("fight act A giv X save=")["fighters"]["X"]["hp"] == 11


def test_a_player_is_offered_a_roll_against_a_stat_that_they_cannot_see(game):
    game("action add A shot roll=1d20 vs=armour damage=1")
    game("fight start --side a=A --side b=X --order A,X")
    offer = Offers(game.campaign, "player:Anne").in_fight()[0]
    assert (offer.what, offer.possible) == ("shot", True)


@pytest.mark.parametrize("words", ["bolt X damage=9", "bolt X cost=1", "attack X,Y", "bolt X dc=9"])
def test_a_player_changes_no_number_and_no_price(new_game, words):
    game = new_game("deck")
    game("character add A --player Anne actions=2\ncharacter add X --npc\ncharacter add Y --npc")
    game("action add A bolt damage=1 cost=2")
    game("fight start --side a=A --side b=X,Y\nfight next card=A")
    with refusing("player.gm-gives"):
        run(game.campaign, f"fight act A {words}", sender="player:Anne")


def test_a_stat_that_holds_dice_is_rolled_by_a_test(game):
    game("character set A arc=1d20+5 fouet=2d6")
    answer = game("test A arc --dc 11 --dice 7")
    assert (answer["total"], answer["success"], answer["warnings"]) == (12, True, [])
    assert game("test A arc --take 10")["total"] == 15
    game.refuses("test A fouet --take 10", "classic.nothing-to-take")


def test_a_sheet_words_its_values_so_that_they_can_be_typed_back(new_game):
    game = new_game("edad")
    game("character add A\naction add A bolt cast cost=complex save=agility dc=9 condition=asleep")
    [line] = [line for line in game.text("sheet A --lang fr").splitlines() if "bolt" in line]
    assert "sauvegarde=agilité" in line
    game(f"action add A {line}")
    assert line in game.text("sheet A --lang fr")
