"""A fight's dialogs and a player's phone say what is going on, and are never empty."""

import html
import re

import pytest

from browsing import LAPTOP, PHONE, assert_usable, opens, press, send
from controlling import address, controls, id_of, shown
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card
from edad.cli.web.sent_forms import SentForm
from edad.ledger.core.audience import GM, player

FIGHT = "fight start --side a=A,B,C --side b=X,Y --order X,A,B,Y,C"


def form(game, offer, viewer=GM):
    return html.unescape(SentForm(viewer, "en", [("offer", offer)]).draw(game.context))


def text(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


@pytest.mark.parametrize(("dice", "boxes"), [("15,3", 0), ("15", 1)])
def test_resolving_shows_the_dice_that_were_given_with_the_action(cast, dice, boxes):
    cast(f"{FIGHT}\nfight act X attack C --dice {dice}")
    drawn = form(cast, controls(cast, "moves", "nobody")[0].address)
    assert re.search("Dice already given X, [a-z ]+: 15", text(drawn))
    assert drawn.count('name="die:') == boxes
    assert ("no die left to roll" in drawn) == (not boxes)


def test_a_reaction_shows_its_price_and_the_phone_the_stock_even_at_zero(cast):
    cast(f"{FIGHT}\nfight act X attack A")
    asked = text(shown(cast, player("Anne"), "asked"))
    assert "Reactivity 0" in asked
    assert "Parry simple action, costs 0 reactivity" in asked
    cast("undo\nfight act X attack C")
    asked = text(shown(cast, player("Chloé"), "asked"))
    assert "Reactivity 0" in asked
    assert "front half of the queue" in asked


def test_the_only_body_is_ticked_and_no_fallen_foe_receives_the_loot(cast):
    cast(f"{FIGHT}\ndamage X 99\ndamage Y 99")
    x, y = id_of(cast, "X"), id_of(cast, "Y")
    drawn = form(cast, controls(cast, "loot", x)[0].address)
    assert f'name="target" value="{x}" checked' in drawn
    receivers = re.findall('name="value:receiver" value="([^"]+)"', drawn)
    assert id_of(cast, "A") in receivers
    assert not {x, y} & {*receivers}
    assert not re.search('name="target"[^>]*checked', form(cast, controls(cast, "loot")[0].address))


def test_the_copies_of_an_encounter_have_their_dice_named_as_the_others_are(cast):
    cast("character add Rat --model --like Y\nencounter add Cave Rat=2")
    drawn = form(cast, address(cast, "encounters", "start"))
    assert re.findall(r"<b>(\w+)</b> initiative", drawn) == ["A", "B", "C", "Rat1", "Rat2"]


def test_a_reroll_and_its_confirmation_name_the_roll(cast):
    entry = cast("test A perception --dc 18 --dice 3")["entry"]
    cast(FIGHT)
    anne, named = player("Anne"), f"test of perception.+entry {entry}"
    assert re.search(named, text(shown(cast, anne, "last_roll")), re.IGNORECASE)
    offer = re.search('value="(rerolls/[^"]+)"', shown(cast, anne, "last_roll"))[1]
    assert re.search(named, text(form(cast, offer, anne)), re.IGNORECASE)


def test_a_fallen_foe_is_looted_from_his_card_which_offers_no_action(site, cast, visit, expect):
    cast(f"{FIGHT}\ndamage Y 99")
    gm = visit(site.link("gm"), **LAPTOP)
    card = opens(gm, "Y$")
    expect(card.get_by_role("button", name="Take the loot")).to_be_visible()
    expect(card.get_by_role("button", name="Every action")).to_have_count(0)
    press(card, "Take the loot")
    send(card, "Record")
    assert not cast("sheet Y")["items"]


def test_news_in_the_log_does_not_cover_the_stack(site, cast, visit, expect):
    cast(FIGHT)
    phone = visit(site.link("Anne"), **PHONE)
    cast("note Rain")
    expect(phone.locator("#unread")).to_be_visible()
    cast("fight act X attack A")
    expect(phone.locator("#stack")).to_be_visible()
    expect(phone.locator("#unread")).to_be_hidden()
    assert_usable(phone)


@pytest.mark.parametrize(
    ("line", "why"), [("damage Y 99", "Y is down"), ("fight end", "Y is not in the fight")]
)
def test_a_list_of_actions_that_has_emptied_says_why(cast, line, why):
    cast(f"{FIGHT}\n{line}")
    cast.campaign.refresh()
    assert why in draw_card(PageContext(cast.campaign, GM, "en"), f"all_moves/{id_of(cast, 'Y')}")
