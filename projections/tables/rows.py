"""The rows that each event gives. But for the writers, they depend on its entry alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Table

from edad.ledger.core.audience import GM
from edad.ledger.dice.events import RollDetailed, Rolled
from edad.ledger.entries.corrections import REACH, Corrections
from edad.ledger.entries.events import STRIKING, RollRerolled
from edad.ledger.entries.ids import first_position, locate, number_of
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.projections.tables import schema
from edad.projections.tables.changes import change_rows, may_change_a_sheet
from edad.projections.tables.dice import EntryDice, roll_name
from edad.projections.tables.kinds import log_kinds
from edad.projections.tables.mentions import MENTIONS, mention_rows
from edad.projections.tables.words import Blocks

Row = dict[str, Any]
Rows = dict[Table, list[Row]]
# Takes an event, and the day on which it was recorded.
Maker = Callable[[Any, str], Iterable[Row]]


def _link(kind: str, target: str, **more: object) -> Row:
    return {"kind": kind, "target": target, "roll": None, "who": None, "success": None, **more}


def _linking(kind: str) -> tuple[Table, Maker]:
    return schema.links, lambda e, _: [_link(kind, e.target)]


def _reroll(event: RollRerolled, _: str) -> list[Row]:
    more = {"roll": roll_name(event.key), "who": event.by, "success": event.had_succeeded}
    return [_link("reroll", event.target, **more)]


def _movement(book: str, read: Callable[[Any], Row]) -> tuple[Table, Maker]:
    blank = {"book": book, "who": None, "subject": None, "amount": 0, "hidden": False}

    def make(event: Any, day: str) -> list[Row]:
        shared = {key: value for key, value in vars(event).items() if key in (*blank, "reason")}
        return [{**blank, "date": day, "backdated": False, **shared, **read(event)}]

    return schema.movements, make


def _chapter(kind: str, *, opens: bool) -> tuple[Table, Maker]:
    def make(event: Any, day: str) -> list[Row]:
        fields = vars(event)
        name, date = fields.get("name") or fields.get("title"), fields.get("date", day)
        return [{"kind": kind, "number": event.number, "opens": opens, "name": name, "date": date}]

    return schema.chapters, make


_NAME: tuple[Table, Maker] = (schema.names, lambda e, _: [{"who": e.who, "name": e.name}])
_MAKERS: dict[str, tuple[Table, Maker]] = {
    "entry.undone": _linking("undo"),
    "entry.restated": _linking("restate"),
    "entry.rerolled": (schema.links, _reroll),
    "entry.amended": _linking("amend"),
    "entry.revealed": _linking("reveal"),
    "entry.fight-revealed": (schema.links, lambda e, _: [_link("open", one) for one in e.entries]),
    "entry.reason-given": (schema.reasons, lambda e, _: [{"reason": e.reason}]),
    "karma.moved": _movement(
        "karma",
        lambda e: (
            {"kind": e.kind, "subject": e.what}
            | ({"date": e.date, "backdated": True} if e.date else {})
        ),
    ),
    "karma.used-against": _movement("against", lambda e: {"kind": "against"}),
    "providence.moved": _movement("providence", lambda e: {"kind": e.kind, "subject": e.cult}),
    "affinity.shifted": _movement("affinity", lambda e: {"kind": "shift", "subject": e.toward}),
    "affinity.factor-set": _movement("affinity", lambda e: {"kind": "factor"}),
    "affinity.grudge-set": _movement("affinity", lambda e: {"kind": "grudge"}),
    "story.adventure-started": _chapter("adventure", opens=True),
    "story.adventure-ended": _chapter("adventure", opens=False),
    "story.session-started": _chapter("session", opens=True),
    "story.session-ended": _chapter("session", opens=False),
    "fight.started": _chapter("fight", opens=True),
    "fight.ended": _chapter("fight", opens=False),
    "character.added": _NAME,
    "character.renamed": _NAME,
    "fight.joined": _NAME,
    "character.npcs-named": (
        schema.names,
        lambda e, _: [{"who": who, "name": name} for who, name in e.names.items()],
    ),
    "character.goods-changed": (schema.goods, lambda e, _: [{**vars(e)}]),
    "story.note-written": (schema.notes, lambda e, _: [{"session": e.session}]),
    "story.note-filed": (schema.notes, lambda e, _: [] if e.ahead else [{"session": e.session}]),
}
# These events may give rows to another table too.
_PRESENCE: dict[str, Maker] = {
    "character.added": lambda e, _: [{"who": e.who, "kind": "added"}] if e.role == "pc" else [],
    "character.retired": lambda e, _: [{"who": e.who, "kind": "retired"}],
    "character.returned": lambda e, _: [{"who": e.who, "kind": "returned"}],
    "story.session-started": lambda e, _: [{"who": who, "kind": "absent"} for who in e.absent],
    "story.session-joined": lambda e, _: [{"who": e.who, "kind": "joined"}],
}


class _Writers:
    """Give it each record that strikes an entry, in order."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._corrections: Corrections | None = None

    def after(self, record: Record) -> list[Row]:
        if self._corrections is None:
            # It may undo a correction, which reached as far back again.
            start = first_position(self._stream, number_of(record.entry) - 2 * REACH - 2)
            self._corrections = Corrections.between(self._stream, start - 1, record.position - 1)
        writer = self._corrections.writer
        return [
            {"position": record.position, "place": place, "writer": writer(place) or schema.NOBODY}
            for place in sorted(self._corrections.read([record]))
        ]


def batches(
    stream: Stream, after: int, upto: int, size: int = 10_000
) -> Iterator[tuple[Record, Rows]]:
    """The rows of whole entries, a batch at a time, each with its last record."""
    rows: Rows = {table: [] for table in schema.EVENT_TABLES}
    writers, blocks = _Writers(stream), Blocks(stream, after)
    for _, group in groupby(stream.watched(after, upto), attrgetter("entry")):
        last = _add_entry(rows, stream, map(blocks.take, group), writers)
        rows[schema.words] += blocks.rows(last.position)
        if last.position - after >= size or last.position == upto:
            yield last, rows
            after, rows = last.position, {table: [] for table in schema.EVENT_TABLES}


def _add_entry(rows: Rows, stream: Stream, records: Iterable[Record], writers: _Writers) -> Record:
    audiences: Counter[str] = Counter()
    kinds: dict[tuple[str, str], None] = {}
    dice = EntryDice()
    indexed: list[tuple[Record, list[tuple[Table, Row]]]] = []
    for record in records:
        audiences[record.audience] += 1
        for kind in log_kinds(record.kind):
            kinds[record.audience, kind] = None
        dice.take(record)
        if own := list(_rows_of(record)):
            indexed.append((record, own))
    entry, last = record.entry, record.position
    first = last - audiences.total() + 1
    rows[schema.entries] += [
        {"position": first, "entry": entry, "audience": audience, "events": count}
        for audience, count in audiences.items()
        if audience != GM or len(audiences) == 1
    ]
    rows[schema.kinds] += [
        {"position": first, "entry": entry, "audience": audience, "stop": last, "kind": kind}
        for audience, kind in kinds
    ]
    rows[schema.dice] += dice.rows()
    for source, own in indexed:
        if source.kind in STRIKING:
            rows[schema.writers] += writers.after(source)
        place, start, stop = entry, first, last
        if source.replaces:
            place, start, stop = locate(stream, source.replaces, near=first)
        where = {"position": source.position, "entry": entry, "audience": source.audience}
        where |= {"place": place, "start": start, "stop": stop}
        for table, row in own:
            rows[table].append(where | row)
    return record


def _rows_of(record: Record) -> Iterator[tuple[Table, Row]]:
    if maker := _MAKERS.get(record.kind):
        table, make = maker
        yield from ((table, row) for row in make(record.event, record.time[:10]))
    if present := _PRESENCE.get(record.kind):
        yield from ((schema.presence, row) for row in present(record.event, record.time[:10]))
    if record.replaces and isinstance(roll := record.event, Rolled | RollDetailed):
        row = {"roll": roll_name(roll.key), "success": roll.success}
        yield schema.new_rolls, row | {"detail": isinstance(roll, RollDetailed)}
    if record.kind in MENTIONS:
        yield from ((schema.mentions, row) for row in mention_rows(record.event))
    if may_change_a_sheet(record):
        yield from ((schema.changes, row) for row in change_rows(record))
