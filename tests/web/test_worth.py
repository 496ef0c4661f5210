"""A foe's worth is asked for when it is made, and is set wherever its lack is told."""

import html
import re

import pytest

from controlling import address, id_of, of_system, send
from edad.cli.web.screens import Screen, Sight
from edad.ledger.core.audience import GM
from edad.ledger.core.system import SYSTEMS


def worth_buttons(game, **query):
    game.campaign.refresh()
    (screen := Screen(game.campaign, Sight(GM, "en", tuple(query.items())))).update()
    return re.findall(r'value="(worth/[^"]+)', html.unescape("".join(screen.whole().values())))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("button", ["an NPC", "a model"])
def test_it_is_asked_at_the_making_and_changed_on_the_sheet(new_game, system, button):
    game = of_system(new_game, system)
    fields = {"value:name": "Orc", "value:worth": "40"}
    assert send(game, address(game, "creation", button), GM, fields) is None
    assert game("sheet Orc")["worth"] == 40
    [offer] = worth_buttons(game, place="characters", who=id_of(game, "Orc"))
    assert send(game, offer, GM, {"value:worth": "55"}) is None
    assert game("sheet Orc")["worth"] == 55
    assert worth_buttons(game, place="characters", who=id_of(game, "A")) == []


def test_an_encounter_asks_for_each_that_is_missing(cast):
    cast("character add Orc --model worth=30\ncharacter add Rat --model")
    cast("encounter add Cave Orc Rat=2")
    [offer] = worth_buttons(cast, place="prepare")
    assert worth_buttons(cast, place="characters") == [offer]
    assert send(cast, offer, GM, {"value:worth": "5"}) is None
    assert cast("encounter show Cave")["worth"] == 40
    assert worth_buttons(cast, place="prepare") == []


def test_those_who_fell_without_one_get_it_before_the_award(cast):
    cast("character add Rat --model\nencounter add Cave Rat=2\nadventure start Mine")
    cast("fight start --encounter Cave\ndamage Rat1 99\ndamage Rat2 99\nfight end")
    [offer] = worth_buttons(cast, place="karma")
    assert send(cast, offer, GM, {"value:worth": "50", "target": id_of(cast, "Rat1")}) is None
    [offer] = worth_buttons(cast, place="karma")
    assert send(cast, offer, GM, {"value:worth": "20"}) is None
    assert worth_buttons(cast, place="karma") == []
    assert [cast(f"sheet Rat{n}")["worth"] for n in (1, 2)] == [50, 20]
