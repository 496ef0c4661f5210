"""States saved along the way, so that no command folds a long campaign from its start.

They are disposable. For each viewer the database keeps one replaceable head and one every
5,000 events; a long-lived process also holds its latest few in memory.
"""

from functools import cache
from hashlib import sha256
from typing import NamedTuple

from pydantic import TypeAdapter

from edad.ledger.state import State
from edad.ledger.store.stream import Stream
from edad.ledger.version import VERSION

# Raise it with any change to the state's classes or to an `apply`.
STATE_VERSION = 1
KEPT_EVERY = 5000
_IN_MEMORY_EVERY = 100
_MOST_IN_MEMORY = 40


@cache
def _codec() -> TypeAdapter[State]:
    return TypeAdapter(State)


def dump_state(state: State) -> bytes:
    return _codec().dump_json(state, exclude_defaults=True)


def load_state(dumped: bytes) -> State:
    return _codec().validate_json(dumped)


def copy_state(state: State) -> State:
    return load_state(dump_state(state))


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
        self._memory: dict[str, list[Snapshot]] = {}
        self._to_keep: list[tuple[str, Snapshot]] = []
        self._last_kept: dict[str, int] = {}
        self._stored_head: dict[str, int] = {}

    def latest(self, viewer: str, upto: int, before_number: int | None = None) -> Snapshot:
        """The latest sound one at or before a position, and older than an entry number."""
        limit = upto + 1 if before_number is None else before_number
        held = [s for s in self._memory.get(viewer, ()) if s.position <= upto and s.number < limit]
        best = max(held, default=_START)
        upto = min(upto, self._stream.stored)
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

    def is_due(self, viewer: str, position: int) -> bool:
        """Whether the state at this position is worth offering."""
        held = self._memory.get(viewer)
        return not held or not 0 <= position - held[-1].position < _IN_MEMORY_EVERY

    def is_due_to_keep(self, viewer: str, position: int) -> bool:
        if viewer not in self._last_kept:
            rows = self._stream.database.query(
                "SELECT MAX(position) FROM snapshots WHERE viewer = ? AND kept = 1", (viewer,)
            )
            self._last_kept[viewer] = rows[0][0] if rows and isinstance(rows[0][0], int) else 0
        return position - self._last_kept[viewer] >= KEPT_EVERY

    def offer(self, viewer: str, position: int, number: int, state: State) -> None:
        snapshot = Snapshot(position, number, dump_state(state))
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

    def save_head(self, viewer: str, position: int, number: int, state: State) -> None:
        if self._stored_head.get(viewer, 0) < position <= self._stream.stored:
            self._stored_head[viewer] = position
            self._write([(viewer, Snapshot(position, number, dump_state(state)))])

    def save(self) -> None:
        """Stores the periodic ones whose records are now stored."""
        ready = [pair for pair in self._to_keep if pair[1].position <= self._stream.stored]
        self._to_keep = [pair for pair in self._to_keep if pair[1].position > self._stream.stored]
        if ready:
            self._write(ready)

    def clear(self) -> None:
        self._stream.database.cache([("DELETE FROM snapshots", ())])
        self.forget_after(0)
        self._stored_head.clear()

    def _write(self, snapshots: list[tuple[str, Snapshot]]) -> None:
        statements: list[tuple[str, tuple[object, ...]]] = []
        for viewer, snapshot in snapshots:
            position, number, state, kept = snapshot
            statements += [
                (
                    "DELETE FROM snapshots WHERE viewer = ? AND kept = 0 AND position <= ?",
                    (viewer, position),
                ),
                (
                    "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (viewer, position) DO UPDATE SET number = excluded.number,"
                    " checksum = excluded.checksum, state = excluded.state",
                    (viewer, position, number, int(kept), self._checksum(viewer, snapshot), state),
                ),
            ]
        self._stream.database.cache(statements)

    def _checksum(self, viewer: str, snapshot: Snapshot) -> str:
        """Ties a snapshot to its bytes, to the chain at its position, and to the code."""
        chain = self._stream.at(snapshot.position).full_hash
        heading = f"{VERSION} {STATE_VERSION} {viewer} {snapshot.number} {chain} "
        return sha256(heading.encode() + snapshot.state).hexdigest()
