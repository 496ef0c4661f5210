"""States saved along the way, so that no command folds a long campaign from its start.

They are disposable. For each viewer the database keeps one every 5,000 events, and a few
recent ones for corrections to start from; a long-lived process also holds its latest in memory.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from pydantic import TypeAdapter

from edad.ledger.core.audience import Audience
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.shelf import Cast, Shelf
from edad.ledger.store.database import Statement
from edad.ledger.store.shapes import shape_of
from edad.ledger.store.shelved import TABLE, ShelvedTable
from edad.ledger.store.stream import Stream
from edad.ledger.version import VERSION

KEPT_EVERY = 5000
# Besides the head, one is kept in each of the last two stretches of these lengths.
STRETCHES = (1024, 128, 16)
_IN_MEMORY_EVERY = 100
# That stretch grows with each of this many bytes of state, so that a record's share of the cost
# of a snapshot stays the same.
_BYTES_A_STRETCH = 20_000
_MOST_IN_MEMORY = 40
_TABLES: list[Statement] = [
    (
        "CREATE TABLE IF NOT EXISTS snapshots (viewer TEXT, position BIGINT, number BIGINT,"
        " kept INTEGER, checksum TEXT, state BYTEA, PRIMARY KEY (viewer, position))",
        (),
    ),
    *((sql, ()) for sql in TABLE),
    # Where the first release kept its shelved NPCs.
    ("DROP TABLE IF EXISTS shelved", ()),
]


@cache
def _codec() -> TypeAdapter[State]:
    return TypeAdapter(State)


@cache
def state_version() -> str:
    """It changes with each release, and with any field, type or default of the state."""
    return f"{VERSION} {sha256(shape_of(State).encode()).hexdigest()}"


def _dump(state: State) -> bytes:
    return _codec().dump_json(state, exclude_defaults=True)


def dump_state(state: State) -> bytes:
    """The whole of it, the same whoever is shelved."""
    if not state.shelf.digests:
        return _dump(state)
    whole = copy_state(state)
    characters = {character.id: character for character in whole.everyone()}
    shelf = Shelf([], {id: whole.shelf.ordinals[id] for id in characters}, whole.shelf.made)
    return _dump(replace(whole, characters=characters, shelf=shelf))


def load_state(dumped: bytes) -> State:
    return _codec().validate_json(dumped)


def copy_state(state: State) -> State:
    copy = load_state(_dump(state))
    copy.shelf = state.shelf.copy()
    return copy


def _worth_keeping(positions: Collection[int]) -> set[int]:
    """The first of a stretch stays the first as the campaign grows, so few are ever rewritten."""
    kept = {max(positions)}
    for length in STRETCHES:
        firsts = {position // length: position for position in sorted(positions, reverse=True)}
        kept.update(list(firsts.values())[:2])
    return kept


class Snapshot(NamedTuple):
    """The state as it was known at the end of an entry, whose table number is `number`."""

    position: int
    number: int
    state: bytes
    kept: bool = False


_START = Snapshot(0, 0, b"{}")


class Snapshots:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._shelved = ShelvedTable(stream.database)
        # The position after which the stored ones are not used, if there is one.
        self._trusted_upto: int | None = None
        self._stores = True
        self._memory: dict[Audience, list[Snapshot]] = {}
        self._to_keep: list[tuple[Audience, Snapshot]] = []
        self._last_kept: dict[Audience, int] = {}
        self._stored_head: dict[Audience, int] = {}

    def detach(self, upto: int) -> None:
        """From now on it stores none, and uses no stored one that comes after a position."""
        self._trusted_upto, self._stores = upto, False

    def latest(self, viewer: Audience, upto: int, before_number: int | None = None) -> Snapshot:
        """The latest sound one at or before a position, and older than an entry number."""
        limit = upto + 1 if before_number is None else before_number
        held = [s for s in self._memory.get(viewer, ()) if s.position <= upto and s.number < limit]
        best = max(held, default=_START)
        upto = min(upto, self._stream.stored if self._trusted_upto is None else self._trusted_upto)
        while upto > best.position and (
            rows := self._stream.database.query(
                "SELECT position, number, checksum, state FROM snapshots WHERE viewer = ?"
                " AND position > ? AND position <= ? AND number < ? ORDER BY position DESC LIMIT 1",
                (viewer, best.position, upto, limit),
            )
        ):
            position, number, checksum, state = rows[0]
            if not (isinstance(position, int) and best.position < position <= upto):
                break
            found = Snapshot(position, number, state)
            if isinstance(state, bytes) and checksum == self._checksum(viewer, found):
                self._stored_head[viewer] = max(position, self._stored_head.get(viewer, 0))
                return found
            self._last_kept[viewer] = 0
            upto = position - 1
        return best

    def load(self, snapshot: Snapshot, fold_again: Callable[[], State]) -> State:
        """`fold_again` gives the same state another way, should its shelved NPCs prove lost."""

        def refold() -> Cast:
            self.clear()
            whole = fold_again()
            return [(whole.shelf.ordinals[c.id], c) for c in whole.everyone()]

        state = load_state(snapshot.state)
        state.shelf.attach(self._shelved, refold)
        return state

    def is_due(self, viewer: Audience, position: int) -> bool:
        """Whether the state at this position is worth offering."""
        if not (held := self._memory.get(viewer)):
            return True
        stretch = _IN_MEMORY_EVERY * (1 + len(held[-1].state) // _BYTES_A_STRETCH)
        return not 0 <= position - held[-1].position < stretch

    def is_due_to_keep(self, viewer: Audience, position: int) -> bool:
        if viewer not in self._last_kept:
            rows = self._stream.database.query(
                "SELECT MAX(position) FROM snapshots WHERE viewer = ? AND kept = 1", (viewer,)
            )
            self._last_kept[viewer] = rows[0][0] if rows and isinstance(rows[0][0], int) else 0
        return position - self._last_kept[viewer] >= KEPT_EVERY

    def offer(self, viewer: Audience, position: int, number: int, state: State) -> None:
        snapshot = self._take(position, number, state)
        held = self._memory.setdefault(viewer, [])
        held.append(snapshot)
        del held[:-_MOST_IN_MEMORY]
        if self.is_due_to_keep(viewer, position):
            self._last_kept[viewer] = position
            self._to_keep.append((viewer, snapshot._replace(kept=True)))
            if position <= self._stream.stored:
                self.save()

    def forget_after(self, position: int) -> None:
        """Drops those of records that were never stored."""
        for held in self._memory.values():
            held[:] = [snapshot for snapshot in held if snapshot.position <= position]
        self._to_keep = [pair for pair in self._to_keep if pair[1].position <= position]
        self._last_kept.clear()

    def save_head(self, viewer: Audience, position: int, number: int, state: State) -> None:
        """Stores it, and thins out the recent ones before it."""
        if not self._stored_head.get(viewer, 0) < position <= self._stream.stored:
            return
        self._stored_head[viewer] = position
        rows = self._stream.database.query(
            "SELECT position FROM snapshots WHERE viewer = ? AND kept = 0 AND position < ?",
            (viewer, position),
        )
        stored = {found for (found,) in rows if isinstance(found, int)}
        held = {s.position: s for s in self._memory.get(viewer, ()) if s.position < position}
        held[position] = self._take(position, number, state)
        wanted = _worth_keeping({*stored, *held})
        drop = "DELETE FROM snapshots WHERE viewer = ? AND kept = 0 AND position = ?"
        self._write(
            [(viewer, held[at]) for at in sorted(wanted - stored)],
            [(drop, (viewer, at)) for at in sorted(stored - wanted)],
        )

    def save(self) -> None:
        """Stores the periodic ones whose records are now stored."""
        ready = [pair for pair in self._to_keep if pair[1].position <= self._stream.stored]
        self._to_keep = [pair for pair in self._to_keep if pair[1].position > self._stream.stored]
        if ready:
            self._write(ready)

    def clear(self) -> None:
        drops = [(f"DROP TABLE IF EXISTS {table}", ()) for table in ("snapshots", "shelved_npcs")]
        self._trusted_upto = None if self._cache([*drops, *_TABLES]) else 0
        self._shelved.cleared()
        self.forget_after(0)
        self._stored_head.clear()

    def _take(self, position: int, number: int, state: State) -> Snapshot:
        state.shelve(self._shelved)
        return Snapshot(position, number, _dump(state))

    def _write(
        self, snapshots: list[tuple[Audience, Snapshot]], before: Sequence[Statement] = ()
    ) -> None:
        batches = sorted({d for _, s in snapshots for d in self._shelved.cited_by(s.state)})
        statements = [*before, *self._shelved.saving(batches)]
        for viewer, snapshot in snapshots:
            position, number, state, kept = snapshot
            values = (viewer, position, number, int(kept), self._checksum(viewer, snapshot), state)
            statements.append(
                (
                    "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (viewer, position) DO UPDATE SET number = excluded.number,"
                    " kept = snapshots.kept | excluded.kept,"
                    " checksum = excluded.checksum, state = excluded.state",
                    values,
                )
            )
        if self._cache(statements) or self._cache([*_TABLES, *statements]):
            self._shelved.saved(batches)

    def _cache(self, statements: Sequence[Statement]) -> bool:
        return self._stores and self._stream.database.cache(statements)

    def _checksum(self, viewer: Audience, snapshot: Snapshot) -> str:
        """Ties a snapshot to its bytes, to the chain at its position, and to the code."""
        chain = self._stream.at(snapshot.position).full_hash
        heading = f"{state_version()} {viewer} {snapshot.number} {chain} "
        return sha256(heading.encode() + snapshot.state).hexdigest()
