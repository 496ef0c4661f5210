"""What one viewer's pages show of one place. It is made once, however many are open."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Follows
from edad.cli.web.places import place_of
from edad.cli.web.rendering import macros
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId
from edad.ledger.entries.events import EntryRecorded, ReasonGiven, RulingMade
from edad.ledger.reading import Reader
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import Narrator, known_in, narrated_events
from edad.projections.story.log import Log, LogEntry

SHOWN_ENTRIES = 40
# With more new records than this, the end of the log is read afresh.
_MOST_FOLLOWED = 400
_ON_ITS_OWN_ENTRY = {kind_of(kind) for kind in (EntryRecorded, ReasonGiven, RulingMade)}


class Sight(NamedTuple):
    """What tells one screen from another. `query` names the place, and whatever it reads."""

    viewer: Audience
    language: str
    query: tuple[tuple[str, str], ...] = ()


@dataclass
class News:
    """What was recorded after a position, read once for all the screens."""

    after: int
    records: list[Record] | None
    # Cached, so that an entry is narrated once for all the viewers who see the same of it.
    told: dict[object, tuple[LogEntry, Markup]] = field(default_factory=dict)

    @classmethod
    def since(cls, campaign: Campaign, after: int) -> "News":
        reader = Reader(campaign)
        few = reader.position - after <= _MOST_FOLLOWED
        return cls(after, list(reader.records(after)) if few else None)

    @property
    def changes_state(self) -> bool:
        return self.records is None or any(record.changes_state for record in self.records)


def _bears_on_the_past(record: Record) -> bool:
    if record.kind in _ON_ITS_OWN_ENTRY:
        return False
    return record.kind.startswith(("entry.", "character.renamed"))


class Screen:
    """Draws only the panels that follow what is new, and sends only those that differ."""

    def __init__(self, campaign: Campaign, sight: Sight) -> None:
        self._campaign = campaign
        self._viewer, self._language, self._query = sight.viewer, sight.language, dict(sight.query)
        self._place = place_of(sight.viewer, self._query)
        self._macros = macros("entry.html", sight.language)
        self._position = 0
        self._panels: dict[str, str] = {}
        self._follows: dict[str, Follows] = {}
        # Latest first.
        self._log: list[str] = []
        self._own: set[CharacterId] = set()
        self._names: dict[CharacterId, str] = {}

    def whole(self) -> dict[str, str]:
        return self._panels | ({"log": "".join(self._log)} if self._place.has_log else {})

    def update(self, news: News | None = None) -> None:
        deque(self.changes(news), maxlen=0)

    def changes(self, news: News | None = None) -> Iterator[dict[str, object]]:
        """Catches up in two steps: the log's new entries, which are quick, then the panels.

        Each is empty after what the viewer may not see.
        """
        after, head = self._position, Reader(self._campaign).position
        if after == head:
            return
        if news is None or news.after != after:
            news = News.since(self._campaign, after) if after else News(0, None)
        seen = [record for record in news.records or () if sees(self._viewer, record.audience)]
        afresh = not after or news.records is None or any(map(_bears_on_the_past, seen))
        page = PageContext(self._campaign, self._viewer, self._language, self._query)
        if afresh or any(record.changes_state for record in seen):
            own, self._own, self._system = self._own, {c.id for c in page.own}, page.system
            self._names = {}
            afresh = afresh or own != self._own
        added: list[str] = []
        if self._place.has_log and not afresh:
            added = [self._tell(list(g), news) for _, g in groupby(seen, attrgetter("entry"))]
            self._log = [*reversed(added), *self._log][:SHOWN_ENTRIES]
        yield {"entries": added} if added else {}
        changed = self._redraw(page, None if afresh else seen)
        if self._place.has_log and afresh:
            latest = islice(Log(page.view).backward(), SHOWN_ENTRIES)
            before, self._log = self._log, [self._row(e, self._macros.text(e)) for e in latest]
            changed |= {"log": "".join(self._log)} if before != self._log else {}
        self._position = head
        yield {"panels": changed} if changed else {}

    def _redraw(self, page: PageContext, seen: list[Record] | None) -> dict[str, str]:
        drawn = {}
        for name in self._place.panels:
            if seen is None or any(self._follows[name](record, self._own) for record in seen):
                drawn[name], self._follows[name] = self._place.draw(name, page)
        if seen is None or any(record.kind.startswith("story.") for record in seen):
            drawn["heading"] = str(macros("parts.html", self._language).heading(page.state))
        before, self._panels = self._panels, self._panels | drawn
        return {name: html for name, html in drawn.items() if html != before.get(name)}

    def _name(self, who: CharacterId) -> str:
        if who not in self._names:
            self._names[who] = self._campaign.state(self._viewer).character(who).name
        return self._names[who]

    def _tell(self, records: list[Record], news: News) -> str:
        told = [r for r in records if r.kind != kind_of(EntryRecorded)] or records
        knows = known_in(self._campaign.state(self._viewer))
        names = ((self._name(who), knows(who)) for record in told for who in record.cited)
        key = (self._language, *(record.position for record in told), *names)
        if key not in news.told:
            narrator = Narrator(narrated_events(told), self._system, self._name, knows=knows)
            entry = LogEntry(told[0].entry, told, narrator.lines(), narrator)
            news.told[key] = entry, self._macros.text(entry)
        return self._row(*news.told[key])

    def _row(self, entry: LogEntry, text: Markup) -> str:
        has_offers = self._viewer == GM or any(r.by in self._own for r in entry.narrator.rolls)
        return str(self._macros.row(entry, text, has_offers))
