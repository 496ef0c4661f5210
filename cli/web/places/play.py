"""Where the GM runs the table: the fight or the party, what can be done, and the log."""

from collections.abc import Iterable

from edad.cli.web.desk import Desk, source
from edad.cli.web.place import Place, Values
from edad.cli.web.places.stage import cast_of, moves_of, order_of
from edad.ledger.core.offers import Offer
from edad.ledger.entries.history import History
from edad.ledger.messages import Message
from edad.ledger.offers.play import health_offers, muster_offers, session_offers, table_offers
from edad.ledger.offers.viewer import Offers
from edad.ledger.players.sending import seen_entry
from edad.projections.characters.sheet import sheet_of
from edad.projections.story.log import Log

place = Place("play", has_log=True)


@source("session")
def _session(desk: Desk, _: str) -> Iterable[Offer]:
    return session_offers(desk.state)


@source("table")
def _table(desk: Desk, _: str) -> Iterable[Offer]:
    return table_offers(desk.state)


@source("muster")
def _muster(desk: Desk, _: str) -> Iterable[Offer]:
    sides = Message("word.party"), Message("web.foes")
    return muster_offers(desk.state, *(side.render(desk.language) for side in sides))


@source("health")
def _health(desk: Desk, who: str) -> Iterable[Offer]:
    return health_offers(desk.state, desk.view.character(who))


@source("entry", players=True)
def _about_entry(desk: Desk, id: str) -> Iterable[Offer]:
    """A reroll's entry tells the new dice, so it offers to roll them again."""
    offers, stream = Offers(desk.campaign, desk.viewer), desk.campaign.stream
    reroll = History(stream).entry(seen_entry(stream, desk.viewer, id)).reroll
    again = offers.about_entry(reroll.target) if reroll else []
    return [*(offer for offer in again if offer.price), *offers.about_entry(id)]


@place.panel()
def fight(desk: Desk) -> Values:
    return order_of(desk) | moves_of(desk)


@place.panel()
def party(desk: Desk) -> Values:
    return cast_of(desk)


@place.panel()
def deeds(desk: Desk) -> Values:
    return {}


@place.card()
def fighter(desk: Desk, who: str) -> Values:
    return {"sheet": sheet_of(desk.state, desk.system, desk.view.character(who))}


@place.card(players=True)
def entry(desk: Desk, id: str) -> Values:
    told = Log(desk.view).entry(seen_entry(desk.campaign.stream, desk.viewer, id))
    in_fight = any(record.event.of_fight for record in told.records)
    rolls = told.narrator.rolls if desk.is_gm and in_fight and not told.undone else []
    return {"told": told, "supposable": [roll for roll in rolls if roll.by and roll.dice]}
