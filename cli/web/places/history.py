"""What was played: one chapter at a time, a search, the exports and the seals."""

from collections.abc import Container, Iterable
from itertools import islice

from edad.cli.web.documents import chapter_named
from edad.cli.web.page_context import PageContext, source
from edad.cli.web.place import Place, Values, all_but_the_fight, every_entry
from edad.ledger.core.audience import TABLE
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.entries.seals import Seal
from edad.ledger.offers.campaign import reveal_fight_offer, seal_offer
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.projections.exports.account import Account
from edad.projections.exports.discord import messages
from edad.projections.exports.formats import FORMATS
from edad.projections.story.chapters import Chapter, chapters_within, find_chapter
from edad.projections.story.contents import contents
from edad.projections.story.log import Log
from edad.projections.story.recap import fight_passage, recap
from edad.projections.story.revealed import Revealed
from edad.projections.story.search import filtered_log
from edad.projections.tables.kinds import KINDS
from edad.projections.trust.audit import audit
from edad.projections.trust.seals import seals_made

place = Place("history")
_SHOWN_ENTRIES = 30
_MOST_FOUND = 100


def _the_chapters(record: Record, own: Container[CharacterId]) -> bool:
    return record.kind.startswith(("story.", "fight.started", "fight.ended"))


def _the_story(record: Record, own: Container[CharacterId]) -> bool:
    """A recap is too long to tell again after each roll and each blow."""
    return _the_chapters(record, own) or all_but_the_fight(record, own)


def _the_seals(record: Record, own: Container[CharacterId]) -> bool:
    return record.kind == "entry.pinned"


def _shown(page: PageContext) -> Chapter | None:
    """The latest session unless told, or if the one that was asked for has since been undone."""
    try:
        named = chapter_named(page.view, page.query)
    except Refusal:
        named = None
    if named or "all" in page.query or not page.state.session:
        return named
    return find_chapter(page.view, "session")


def _cited(page: PageContext, subject: str) -> Chapter | None:
    """A card's subject is the chapter's part of an address, such as `session=3`."""
    kind, _, number = subject.partition("=")
    return chapter_named(page.view, {kind: number})


@source("reveal-fight")
def _reveal_fight(page: PageContext, number: str) -> Iterable[Offer]:
    fight = find_chapter(page.view, "fight", number)
    return [reveal_fight_offer(fight.entry)]


@source("seal")
def _seal(page: PageContext, _: str) -> Iterable[Offer]:
    return [seal_offer()]


@place.panel(_the_chapters)
def chapters(page: PageContext) -> Values:
    return {"parts": contents(page.view), "shown": _shown(page)}


@place.panel(every_entry)
def chapter(page: PageContext) -> Values:
    view, shown = page.view, _shown(page)
    values: Values = {"shown": shown, "passages": [], "fights": [], "revealed": False}
    if shown and shown.kind == "fight":
        until = Revealed(view.as_seen_by(TABLE)).hit_points_until(shown)
        values |= {"passages": [fight_passage(view, shown)], "revealed": until >= shown.upto}
    elif shown and shown.kind == "session":
        values["passages"] = [p for episode in recap(view, shown) for p in episode.passages]
        values["fights"] = chapters_within(view, "fight", shown.after, shown.upto)
        values["follows"] = _the_story
    return values


@place.panel(every_entry)
def entries(page: PageContext) -> Values:
    """The latest first. `upto` is the position where a page of earlier ones ends."""
    shown, asked = _shown(page), page.query.get("upto", "")
    after, upto = (shown.after, shown.upto) if shown else (0, page.view.position)
    if asked.isdecimal() and len(asked) < 12:
        upto = min(upto, int(asked))
    found = list(islice(Log(page.view).backward(after, upto), _SHOWN_ENTRIES + 1))
    earlier = found[-2].records[0].position - 1 if found[_SHOWN_ENTRIES:] else None
    values: Values = {"shown": shown, "found": found[:_SHOWN_ENTRIES], "earlier": earlier}
    return values | {"follows": _the_chapters} if shown and shown.over else values


@place.panel(_the_seals)
def seals(page: PageContext) -> Values:
    return {"made": seals_made(page.view)[::-1]}


@place.card(slow=True)
def search(page: PageContext, _: str) -> Values:
    asked = {name: page.query.get(name, "").strip() for name in ("words", "who", "kind")}
    found = filtered_log(
        page.view,
        page.language,
        character=asked["who"] or None,
        kind=asked["kind"] if asked["kind"] in KINDS else None,
        grep=asked["words"],
        last=_MOST_FOUND,
    )
    characters = [c for c in page.state.everyone() if c.role != "model"]
    choices = {"characters": characters, "kinds": KINDS}
    return {"asked": asked, "found": [*found][::-1], "most": _MOST_FOUND, **choices}


@place.card(slow=True)
def discord(page: PageContext, subject: str) -> Values:
    """Always as the table knows it, since it is made to be pasted where the players read."""
    table, shown = page.view.as_seen_by(TABLE), _cited(page, subject)
    texts = messages(Account(table, shown, recap=True), page.language)
    return {"shown": shown, "texts": list(texts)}


@place.card()
def export(page: PageContext, subject: str) -> Values:
    return {"shown": _cited(page, subject), "formats": FORMATS}


@place.card(slow=True)
def check(page: PageContext, _: str) -> Values:
    """Nothing is checked until its form is sent, as that may take a minute."""
    pasted = page.query.get("seal")
    values: Values = {"pasted": pasted or "", "found": None, "seal": None, "refusal": None}
    try:
        seal = Seal.read(pasted) if pasted else None
    except Refusal as refusal:
        return values | {"refusal": refusal}
    if pasted is not None:
        values |= {"found": audit(page.campaign, seals=[seal] if seal else []), "seal": seal}
    return values
