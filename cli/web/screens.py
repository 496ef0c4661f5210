"""What one viewer's pages show in one language. It is made once, however many are open."""

from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from markupsafe import Markup

from edad.cli.web.panels import panels, role_of, template
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import Audience, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.entries.events import EntryRecorded, ReasonGiven, RulingMade
from edad.ledger.karma.commands import ForceReroll
from edad.ledger.offers.rerolls import Purse, purses, rerolls_of
from edad.ledger.reading import Reader
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import Narrator, narrated_events
from edad.projections.story.log import Log, LogEntry
from edad.projections.view import View

SHOWN_ENTRIES = 40
# With more new records than this, the end of the log is read afresh.
_MOST_FOLLOWED = 400
_ON_ITS_OWN_ENTRY = {kind_of(kind) for kind in (EntryRecorded, ReasonGiven, RulingMade)}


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


def _reroll_words(offer: Offer) -> list[object]:
    """With no purpose named, the button rerolls the roller's last roll for success."""
    fields = offer.fields
    options = [
        f"--entry={fields['entry']}",
        *([f"--roller={fields['by']}"] if "by" in fields else []),
    ]
    return [*offer.deed.split(), *options, "--", offer.who, *filter(None, [fields.get("cult")])]


class Screen:
    """Redraws only what an entry changes: a plain roll adds a log line, and folds no state."""

    def __init__(self, campaign: Campaign, viewer: Audience, language: str) -> None:
        self._campaign = campaign
        self._viewer = viewer
        self._language = language
        self._macros: Any = template("entry.html", language).module
        self._position = 0
        self._panels: dict[str, str] = {}
        # Latest first.
        self._log: list[str] = []
        self._names: dict[CharacterId, str] = {}
        self._purses: list[Purse] = []

    def whole(self) -> dict[str, str]:
        return {**self._panels, "log": "".join(self._log)}

    def update(self, news: News | None = None) -> dict[str, object]:
        """Catches up, and gives what changed: nothing, after what the viewer may not see."""
        after, head = self._position, Reader(self._campaign).position
        if after == head:
            return {}
        if news is None or news.after != after:
            news = News.since(self._campaign, after) if after else News(0, None)
        seen = [record for record in news.records or () if sees(self._viewer, record.audience)]
        afresh = news.records is None or any(map(_bears_on_the_past, seen))
        able = self._purses
        changed = self._redraw() if afresh or any(r.changes_state for r in seen) else {}
        added: list[str] = []
        if afresh or able != self._purses:
            latest = islice(Log(View(self._campaign, self._viewer)).backward(), SHOWN_ENTRIES)
            log = [self._row(entry, self._macros.text(entry)) for entry in latest]
            changed |= {"log": "".join(log)} if log != self._log else {}
        else:
            added = [self._tell(list(g), news) for _, g in groupby(seen, attrgetter("entry"))]
            log = [*reversed(added), *self._log][:SHOWN_ENTRIES]
        self._position, self._log = head, log
        parts: dict[str, object] = {"panels": changed, "entries": added}
        return {name: part for name, part in parts.items() if part}

    def _redraw(self) -> dict[str, str]:
        view = View(self._campaign, self._viewer)
        self._purses = [p for p in purses(view.state, view.viewer) if p.kind is not ForceReroll]
        self._system = view.system
        self._names = {}
        before, self._panels = self._panels, panels(view, self._language)
        return {name: html for name, html in self._panels.items() if html != before.get(name)}

    def _name(self, who: CharacterId) -> str:
        if who not in self._names:
            self._names[who] = self._campaign.state(self._viewer).character(who).name
        return self._names[who]

    def _tell(self, records: list[Record], news: News) -> str:
        told = [r for r in records if r.kind != kind_of(EntryRecorded)] or records
        names = (self._name(who) for record in told for who in record.cited)
        key = (self._language, *(record.position for record in told), *names)
        if key not in news.told:
            narrator = Narrator(narrated_events(told), self._system, self._name)
            entry = LogEntry(told[0].entry, told, narrator.lines(), narrator)
            news.told[key] = entry, self._macros.text(entry)
        return self._row(*news.told[key])

    def _row(self, entry: LogEntry, text: Markup) -> str:
        latest = {roll.by: roll for roll in entry.narrator.rolls if roll.by and roll.for_success}
        offered = [
            (_reroll_words(offer), offer.name)
            for by, roll in latest.items()
            for offer in rerolls_of(
                self._system, entry.entry, roll, entry.narrator.name(by), self._purses
            )
        ]
        return str(self._macros.row(entry, text, role_of(self._viewer), offered))
