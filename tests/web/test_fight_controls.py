"""A fight's start, its newcomers, its cards and its passes, through their controls."""

import pytest

from controlling import address, id_of, of_system, send
from edad.cli.web.sent_forms import SentForm
from edad.ledger.core.audience import GM, player

FIGHT = "fight start --side a=A,B --side b=X --order A,X,B"


def start(game, **values):
    ids = {name: id_of(game, name) for name in "ABX"}
    fields = {"value:ours": f"{ids['A']},{ids['B']}", "value:theirs": ids["X"]}
    fields |= {f"value:{id}": value for id, value in values.items()}
    return send(game, address(game, "muster", "start"), GM, fields)


def places(game, order):
    return {f"place:{id_of(game, name)}": str(n) for n, name in enumerate(order, 1)}


def last_keys(game):
    return next(game.campaign.timeline.history().standing()).header.to_command().keys


@pytest.mark.parametrize("system", ["edad", "classic", "event", "percentile", "groups"])
def test_the_starting_order_is_stated_by_numbers(new_game, system):
    game = of_system(new_game, system)
    assert "Fill in" in start(game, stated="yes", **places(game, "XB"))
    assert start(game, stated="yes", **places(game, "XBA")) is None
    assert game("fight show")["order"] == ["X", "B", "A"]


def test_only_those_who_fight_are_asked_their_place_and_only_on_request(cast):
    fields = [("offer", address(cast, "muster", "start")), ("filled", "yes")]
    fields += [("value:ours", id_of(cast, "A")), ("value:theirs", id_of(cast, "X"))]
    assert "value:place" not in SentForm(GM, "en", fields).draw(cast.context)
    form = SentForm(GM, "en", [*fields, ("value:stated", "yes")]).draw(cast.context)
    assert form.count('name="value:place') == 2


def test_places_that_are_no_longer_asked_for_are_not_recorded(cast):
    assert start(cast, **places(cast, "XBA")) is None
    assert next(cast.campaign.timeline.history().standing()).header.to_command().order is None


@pytest.mark.parametrize(
    ("system", "values", "keys"),
    [
        ("groups", {"ambush": "foes"}, {"ambush": "foes"}),
        ("event", {"first": "foes"}, {"first": "foes"}),
        ("percentile", {"bonus:party": "2", "bonus:foes": "-3"}, {"bonus": "party:2,foes:-3"}),
    ],
)
def test_a_system_has_its_own_keys_at_the_start(new_game, system, values, keys):
    game = of_system(new_game, system)
    assert start(game, **values) is None
    assert last_keys(game) == keys


def test_an_encounter_starts_in_a_stated_order_with_a_place_for_each_copy(new_game):
    game = of_system(new_game, "event")
    game("character add Rat --model --like X\ncharacter add Rat --like Rat --npc --count 1")
    game("encounter add Cave Rat=2")
    values = {"stated": "yes", "important": "Rat", "place:Rat3": "1", "place:Rat2": "3"}
    values |= {f"place:{c.id}": "2" for c in game.campaign.state().player_characters()}
    fields = {f"value:{id}": value for id, value in values.items()}
    assert send(game, address(game, "encounters", "start"), GM, fields) is None
    first, *between, last = game("fight show")["order"]
    assert (first, between[0], last) == ("Rat3", "A", "Rat2")


@pytest.mark.parametrize(
    ("system", "key", "value"),
    [("classic", "initiative", "15"), ("event", "important", "yes"), ("percentile", "bonus", "2")],
)
def test_a_newcomer_may_bring_a_new_side_and_the_systems_keys(new_game, system, key, value):
    game = of_system(new_game, system)
    game("fight start --side a=A --side b=B")
    fields = {"target": id_of(game, "X"), "value:new_side": "wolves", f"value:{key}": value}
    assert send(game, address(game, "muster", "someone"), GM, fields) is None
    assert game("fight show")["fighters"]["X"]["side"] == "wolves"
    assert last_keys(game) == {key: value}


def test_the_real_card_that_came_up_is_chosen(new_game):
    game = of_system(new_game, "deck")
    game("fight start --side a=A,B --side b=X")
    assert send(game, address(game, "moves", "draw"), GM, {"value:card": id_of(game, "B")}) is None
    assert game("fight show")["may_act"] == ["B"]


def test_the_gm_passes_in_one_tap_and_another_pass_leaves_time_to_react(cast):
    cast(FIGHT)
    assert send(cast, address(cast, "moves", "pass")) is None
    assert cast("fight show")["may_act"] == ["X"]
    assert send(cast, address(cast, "fight", "pass")) is None
    assert [action["actor"] for action in cast("fight show")["stack"]] == ["X"]


def test_a_players_pass_leaves_the_turn_to_the_gm(cast):
    cast(FIGHT)
    assert send(cast, address(cast, "moves", "pass", viewer=player("Anne")), player("Anne")) is None
    assert cast("fight show")["stack"]


def test_a_spell_that_is_not_saved_may_be_aimed_at_several(cast):
    cast("fight start --side a=A --side b=X,Y --order A,X,Y")
    before = {name: cast(f"sheet {name}")["hp"] for name in "XY"}
    fields = [("offer", address(cast, "fight", "cast, on several")), ("filled", "yes")]
    fields += [*(("target", id_of(cast, name)) for name in "XY"), ("value:damage", "3")]
    assert SentForm(GM, "en", fields).record(cast.context)["ok"]
    cast("fight next")
    assert {name: cast(f"sheet {name}")["hp"] + 3 for name in "XY"} == before
