"""The end of the log, as one viewer's pages show it."""

from itertools import groupby, islice
from operator import attrgetter

from markupsafe import Markup

from edad.cli.web.news import News, Shared
from edad.cli.web.page_context import PageContext
from edad.cli.web.rendering import macros
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId, EntryId
from edad.ledger.entries.events import EntryRecorded
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import Narrator, known_in, narrated_events
from edad.projections.story.log import Log, LogEntry

SHOWN_ENTRIES = 40


class LogRows:
    def __init__(self) -> None:
        self.position = 0
        # Latest first.
        self._rows: list[str] = []
        self._own: set[CharacterId] = set()

    @property
    def html(self) -> str:
        return "".join(self._rows)

    def rows_for(self, page: PageContext, news: News) -> list[str] | None:
        """Oldest first, or None when the log must be read afresh. It changes nothing."""
        seen = news.seen_by(page.viewer, self.position)
        if seen is None or (seen and page.own_ids != self._own):
            return None
        entries = groupby(seen, attrgetter("entry"))
        return [_new_row(page, list(records), news.shared) for _, records in entries]

    def add(self, rows: list[str], upto: int) -> None:
        self._rows, self.position = [*reversed(rows), *self._rows][:SHOWN_ENTRIES], upto

    def read_afresh(self, page: PageContext) -> None:
        text = macros("entry.html", page.language).text
        latest = islice(Log(page.view).backward(), SHOWN_ENTRIES)
        self._rows = [_row(page, e, text(e), _has_offers(page, e)) for e in latest]
        self._own, self.position = page.own_ids, page.view.position


def told_now(page: PageContext, id: EntryId, records: list[Record]) -> LogEntry:
    """With the names that the viewer's state has now, so that no read table is needed."""
    state, events = page.state, narrated_events(records)
    narrator = Narrator(
        events, page.system, lambda who: state.character(who).name, knows=known_in(state)
    )
    return LogEntry(id, records, narrator.lines(), narrator)


def _new_row(page: PageContext, records: list[Record], shared: Shared) -> str:
    told = [r for r in records if r.kind != kind_of(EntryRecorded)] or records

    def tell() -> tuple[LogEntry, Markup]:
        entry = told_now(page, told[0].entry, told)
        return entry, macros("entry.html", page.language).text(entry)

    characters = map(page.state.character, {who for record in told for who in record.cited})
    cited = {character.id: (character.name, character.known) for character in characters}
    seen = page.language, [record.position for record in told], cited
    entry, text = shared.once(seen, tell)
    has_offers = _has_offers(page, entry)
    return shared.once((has_offers, seen), lambda: _row(page, entry, text, has_offers))


def _has_offers(page: PageContext, entry: LogEntry) -> bool:
    return page.is_gm or any(roll.by in page.own_ids for roll in entry.narrator.rolls)


def _row(page: PageContext, entry: LogEntry, text: Markup, has_offers: bool) -> str:
    return str(macros("entry.html", page.language).row(entry, text, has_offers))
