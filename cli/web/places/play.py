"""Where the GM runs the table: the fight or the party, what can be done, and the log."""

from collections.abc import Iterable

from edad.cli.web.page_context import PageContext, source, state_source
from edad.cli.web.place import Place, Values
from edad.cli.web.places.fighters import cast_of, moves_of, order_of
from edad.ledger.core.offers import Offer
from edad.ledger.offers.corrections import amends_offers
from edad.ledger.offers.muster import muster_offers, reorder_offers
from edad.ledger.offers.play import (
    health_offers,
    session_offers,
    table_offers,
    time_offers,
)
from edad.ledger.offers.viewer import Offers
from edad.ledger.players.sending import seen_entry
from edad.projections.characters.sheet import sheet_of
from edad.projections.story.log import Log

place = Place("play", has_log=True)

state_source("session", session_offers)
state_source("table", table_offers)
state_source("time", time_offers)
state_source("order", reorder_offers)


@source("muster")
def _muster(page: PageContext, _: str) -> Iterable[Offer]:
    return muster_offers(page.state, *page.usual_sides)


@source("health")
def _health(page: PageContext, who: str) -> Iterable[Offer]:
    return health_offers(page.state, page.view.character(who))


@source("entry", players=True)
def _about_entry(page: PageContext, id: str) -> Iterable[Offer]:
    """A reroll's entry tells the new dice, so it offers to roll them again."""
    offers, stream = Offers(page.campaign, page.viewer), page.campaign.stream
    reroll = page.campaign.timeline.history().entry(seen_entry(stream, page.viewer, id)).reroll
    again = offers.about_entry(reroll.target) if reroll else []
    return [*(offer for offer in again if offer.price), *offers.about_entry(id)]


@source("amends")
def _amends(page: PageContext, id: str) -> Iterable[Offer]:
    return amends_offers(page.state, seen_entry(page.campaign.stream, page.viewer, id))


@place.panel()
def fight(page: PageContext) -> Values:
    return order_of(page) | moves_of(page)


@place.panel()
def party(page: PageContext) -> Values:
    return cast_of(page)


@place.panel()
def deeds(page: PageContext) -> Values:
    """With the encounters that are still to play."""
    waiting = {one.name for one in page.state.encounters.values() if not one.fight}
    controls = page.controls("encounters") if waiting and not page.state.open_fight else []
    starts = (control for control in controls if control.offer.deed == "fight start")
    return {"encounters": [control for control in starts if control.offer.what in waiting]}


@place.card()
def manage_fight(page: PageContext, _: str) -> Values:
    return {"controls": page.controls("order") + page.controls("muster")}


@place.card()
def fighter(page: PageContext, who: str) -> Values:
    return {"sheet": sheet_of(page.state, page.system, page.view.character(who), priced=False)}


@place.card(players=True)
def entry(page: PageContext, id: str) -> Values:
    told = Log(page.view).entry(seen_entry(page.campaign.stream, page.viewer, id))
    in_fight = any(record.event.of_fight for record in told.records)
    rolls = told.narrator.rolls if page.is_gm and in_fight and not told.undone else []
    return {"told": told, "supposable": [roll for roll in rolls if roll.by and roll.dice]}
