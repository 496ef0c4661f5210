"""A page's controls, filled in and sent without a browser."""

import html
import re

from edad.cli.web.page_context import PageContext
from edad.cli.web.screens import Screen, Sight
from edad.cli.web.sent_forms import SentForm
from edad.ledger.core.audience import GM
from edad.ledger.messages import render
from edad.ledger.offers.forms import rehearsed
from edad.ledger.store.snapshots import copy_state
from support import CASTS


def id_of(game, name):
    return game.campaign.state().named(name).id


def controls(game, source, subject="", viewer=GM):
    game.campaign.refresh()
    return PageContext(game.campaign, viewer, "en").controls(source, subject)


def sheet_offers(game, name, viewer=GM):
    """A sheet's roll, tests and purchases. A test is rehearsed, as it is when its form opens."""
    roll, tests, shop = (
        [control.offer for control in controls(game, source, id_of(game, name), viewer)]
        for source in ("dice", "tests", "shop")
    )
    spare = copy_state(game.campaign.state(viewer))
    return [roll[-1], *(rehearsed(spare, o) if o.deed == "test" else o for o in tests), *shop]


def address(game, source, name, subject="", viewer=GM):
    found = controls(game, source, subject, viewer)
    return next(one.address for one in found if render(one.offer.name, "en").startswith(name))


def send(game, offer, viewer=GM, fields=None):
    """With no fields, it is a tap. Gives None once it is recorded, else the form."""
    filled = [] if fields is None else [("filled", "yes"), *fields.items()]
    answer = SentForm(viewer, "en", [("offer", offer), *filled]).record(game.context)
    return None if answer["ok"] else html.unescape(answer["html"])


def confirmed(form):
    return {"confirmed": re.search(r'name="confirmed" value="(\w+)"', form)[1]}


def entries(game):
    return game("status")["entries"]


def shown(game, viewer, panel):
    (screen := Screen(game.campaign, Sight(viewer, "en"))).update()
    return html.unescape(screen.whole()[panel])


def of_system(new_game, system):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    return game
