"""The rows that each event gives. But for the writers, they depend on its entry alone."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import Table

from edad.ledger.dice.events import RollDetailed, Rolled
from edad.ledger.entries.corrections import REACH, Corrections
from edad.ledger.entries.events import IMPORTED_ROLL, STRIKING, RollRerolled
from edad.ledger.entries.ids import first_position, locate, number_of
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.projections.tables import schema
from edad.projections.tables.blocks import Blocks
from edad.projections.tables.changes import change_rows, may_change_a_sheet
from edad.projections.tables.dice import ImportedDice, roll_name
from edad.projections.tables.mentions import MENTIONS, mention_rows

Row = dict[str, Any]
# The values of each row, in the order of its table's columns.
Rows = dict[Table, list[tuple[Any, ...]]]
# Takes an event, and the day on which it was recorded.
Maker = Callable[[Any, str], Iterable[Row]]
_Source = tuple[Table, Callable[[Record], Iterable[Row]]]
_VALUES = {table: itemgetter(*table.c.keys()) for table in schema.EVENT_TABLES}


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
_OF_AWARDS = ("story.adventure-ended", "karma.reckoned", "karma.shared-by-attendance")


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


def batches(stream: Stream, after: int, upto: int, size: int) -> Iterator[tuple[Record, Rows]]:
    """The rows of whole entries, a batch at a time, each with its last record."""
    rows: Rows = {table: [] for table in schema.EVENT_TABLES}
    writers, blocks = _Writers(stream), Blocks(stream, after)
    for _, group in groupby(stream.forward(after, upto), attrgetter("entry")):
        last = _add_entry(rows, stream, group, blocks, writers)
        for table, row in blocks.rows(last.position):
            _add(rows, table, [row])
        if last.position - after >= size or last.position == upto:
            yield last, rows
            after, rows = last.position, {table: [] for table in schema.EVENT_TABLES}


def _add(rows: Rows, table: Table, more: Iterable[Row]) -> None:
    rows[table] += map(_VALUES[table], more)


def _add_entry(
    rows: Rows, stream: Stream, records: Iterable[Record], blocks: Blocks, writers: _Writers
) -> Record:
    first, imported = 0, None
    indexed: list[tuple[Record, list[tuple[Table, Row]]]] = []
    for record in records:
        first = first or record.position
        blocks.held.append(record)
        if record.kind == IMPORTED_ROLL:
            (imported := imported or ImportedDice()).take(record)
        sources = _sources(record.type, record.kind, bool(record.replaces))
        if sources and (own := [(table, row) for table, make in sources for row in make(record)]):
            indexed.append((record, own))
    if imported:
        _add(rows, schema.imported_dice, imported.rows.values())
    entry, last = record.entry, record.position
    places = {entry: (entry, first, last)}
    for source, own in indexed:
        if source.kind in STRIKING:
            _add(rows, schema.writers, writers.after(source))
        if source.place not in places:
            places[source.place] = locate(stream, source.place, near=first)
        place, start, stop = places[source.place]
        where = {"position": source.position, "entry": entry, "audience": source.audience}
        where |= {"place": place, "start": start, "stop": stop}
        for table, row in own:
            rows[table].append(_VALUES[table](where | row))
    return record


@cache
def _sources(stored_as: str, kind: str, is_restated: bool) -> list[_Source]:
    """The tables that such a record may give rows to. With none, it is not even decoded."""

    def dated(table: Table, make: Maker) -> _Source:
        return table, lambda record: make(record.event, record.time[:10])

    sources = [dated(*_MAKERS[kind])] if kind in _MAKERS else []
    if kind in _PRESENCE:
        sources.append(dated(schema.presence, _PRESENCE[kind]))
    if kind in _OF_AWARDS:
        sources.append((schema.awards, lambda record: [{"type": record.type, "data": record.data}]))
    if is_restated:
        sources.append((schema.new_rolls, _new_rolls))
    if kind in MENTIONS:
        sources.append((schema.mentions, lambda record: mention_rows(record.event)))
    if may_change_a_sheet(stored_as):
        sources.append((schema.changes, change_rows))
    return sources


def _new_rolls(record: Record) -> Iterator[Row]:
    if isinstance(roll := record.event, Rolled | RollDetailed):
        row = {"roll": roll_name(roll.key), "success": roll.success}
        yield row | {"detail": isinstance(roll, RollDetailed)}
