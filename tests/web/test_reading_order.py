"""Skills are listed in the alphabet of the reader's language."""

import html
import re

import pytest

from controlling import address, controls, id_of
from edad.cli.web.controls import Form
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card
from edad.ledger.core.audience import GM

IN_ORDER = {
    "fr": ["agilité", "arcane", "bluff", "crochetage", "épée", "escamotage", "volonté"],
    "en": ["agility", "bluff", "lockpicking", "sleight of hand", "stealth", "sword"],
}


def assert_in_order(text, language):
    places = [html.unescape(text).lower().rindex(name) for name in IN_ORDER[language]]
    assert places == sorted(places)


@pytest.mark.parametrize("language", IN_ORDER)
def test_in_the_shop(new_game, language):
    game = new_game("edad")
    game("character add Ana")
    page = PageContext(game.campaign, GM, language)
    shop = draw_card(page, f"shop/{id_of(game, 'Ana')}")
    assert_in_order(shop.partition("</details>")[0], language)


@pytest.mark.parametrize("language", IN_ORDER)
def test_on_a_sheet(new_game, language):
    game = new_game("edad")
    game("character add Orc --npc")
    assert_in_order(" ".join(game.text(f"sheet Orc --lang {language}").split()), language)


@pytest.mark.parametrize("language", IN_ORDER)
def test_in_a_form_as_fields_and_as_options(cast, language):
    page = PageContext(cast.campaign, GM, language)
    ranks = address(cast, "skills", "set the ranks", id_of(cast, "A"))
    bonus = controls(cast, "skills", id_of(cast, "A"))[1].address
    for offer in (ranks, bonus):
        assert_in_order(re.sub("<.*?>", "", Form(page, [("offer", offer)]).draw()), language)
