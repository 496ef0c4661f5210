"""What the GM gets ready for next time: encounters, notes and threads."""

from collections.abc import Iterable

from edad.cli.web.page_context import PageContext, source, state_source
from edad.cli.web.place import Place, Values
from edad.ledger.core.offers import Offer
from edad.ledger.offers.preparing import encounter_offers, note_offers, thread_offers
from edad.projections.encounters import wording
from edad.projections.encounters.prepared import encounters as prepared
from edad.projections.encounters.simulation import simulate

place = Place("prepare")
# A first look comes quickly, and the GM may wait for narrower margins.
_RUNS = {"quick": 40, "close": 400}

state_source("next-time", note_offers)
state_source("threads", thread_offers)


@source("encounters")
def _encounters(page: PageContext, _: str) -> Iterable[Offer]:
    return encounter_offers(page.state, *page.usual_sides)


@place.panel()
def encounters(page: PageContext) -> Values:
    return {"prepared": prepared(page.view)}


@place.panel()
def notes(page: PageContext) -> Values:
    session = page.state.open_session
    return {"ahead": page.state.prepared, "today": session.prepared if session else []}


@place.panel()
def threads(page: PageContext) -> Values:
    return {"every": [*page.state.threads.values()]}


@place.card(slow=True)
def odds(page: PageContext, subject: str) -> Values:
    look, _, encounter = subject.partition("/")
    found = simulate(page.state, encounter, _RUNS.get(look, _RUNS["quick"]))
    return {"found": found, "is_quick": look != "close", "words": wording}
