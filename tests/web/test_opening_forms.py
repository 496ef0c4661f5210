"""A form that has just opened finds no fault with what nobody has typed yet."""

import pytest

from controlling import address, controls, id_of, of_system, send
from edad.cli.web.controls import Form
from edad.cli.web.page_context import PageContext
from edad.ledger.core.audience import GM
from edad.ledger.core.system import SYSTEMS

ERROR = 'id="why-not"'


def opened(game, offer):
    return Form(PageContext(game.campaign, GM, "en"), [("offer", offer)]).draw()


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_form_of_a_sheet_opens_on_an_error(new_game, system):
    game = of_system(new_game, system)
    for source in ("stats", "skills", "identity", "worth"):
        for control in controls(game, source, id_of(game, "X")):
            assert ERROR not in opened(game, control.address), control.offer.name


def test_it_is_told_once_the_form_is_sent_unchanged(cast):
    offer = address(cast, "stats", "set the stats", id_of(cast, "A"))
    assert "There is nothing to set." in send(cast, offer, GM, {})


def test_a_rule_that_bars_it_is_told_at_once(cast):
    cast("equip A sword --force test\nequip A axe --force test")
    assert ERROR in opened(cast, address(cast, "equip", "pavise", id_of(cast, "A")))
