"""The adventure and its award, the review with its remedies, and the standings."""

from collections.abc import Container, Iterable

from edad.cli.web.page_context import PageContext, source, state_source
from edad.cli.web.place import Place, Values, all_but_the_fight
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.fights.events import FightEnded, FighterJoined
from edad.ledger.offers.karma import adventure_offers, movement_offers
from edad.ledger.store.record import Record
from edad.projections.karma.awarding import awards_of
from edad.projections.karma.review import review
from edad.projections.karma.standings import standings
from edad.projections.story.chapters import Chapter, chapters, find_chapter

place = Place("karma")

state_source("adventure", adventure_offers)
state_source("movements", movement_offers)


@source("remedies")
def _remedies(page: PageContext, adventure: str) -> Iterable[Offer]:
    findings = review(page.view, _chapter(page, adventure), brief=True).findings
    return [finding.remedy.offer for finding in findings if finding.remedy]


def _chapter(page: PageContext, adventure: str) -> Chapter | None:
    """The adventure of that number. Anything else stands for the whole campaign."""
    return next((c for c in chapters(page.view, "adventure") if str(c.number) == adventure), None)


def _the_foes(record: Record, own: Container[CharacterId]) -> bool:
    return all_but_the_fight(record, own) or isinstance(record.event, FighterJoined | FightEnded)


@place.panel(_the_foes)
def adventure(page: PageContext) -> Values:
    if not page.state.open_adventure:
        return {"award": None}
    [award] = awards_of(page.view, [find_chapter(page.view, "adventure")], page.state, [], {})
    return {"award": award}


@place.panel(all_but_the_fight)
def movements(page: PageContext) -> Values:
    return {}


@place.panel(all_but_the_fight)
def reviewed(page: PageContext) -> Values:
    latest = page.state.adventure
    chosen = page.query.get("adventure", str(latest.number) if latest else "")
    chapter = _chapter(page, chosen)
    return {
        "review": review(page.view, chapter, brief=True),
        "remedies": page.controls("remedies", chosen),
        "chapter": chapter,
        "adventures": chapters(page.view, "adventure"),
    }


@place.panel(all_but_the_fight)
def ranking(page: PageContext) -> Values:
    return {"standings": standings(page.view)}
