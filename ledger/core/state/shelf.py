"""Fallen and retired NPCs, loaded on demand to keep snapshots small.

They are put away in batches of rows that never change. An NPC who is asked for comes back among the
live characters, and that copy hides the shelved one; a later batch likewise hides an earlier.

Rows are looked up by the slot of their id or name. The shelf keeps a checksum of each slot, so a
lost or damaged row is never taken for an NPC who does not exist.
"""

from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from itertools import count
from typing import NamedTuple, Protocol
from zlib import crc32

from pydantic import TypeAdapter
from pydantic_core import from_json

from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.characters import Character

# Smaller batches would lengthen the list of them in every snapshot.
SMALLEST_BATCH = 32
_SLOTS = 4096
# Each has a checksum of three bytes, in base 64.
_DIGITS = 4
# Each character, after their ordinal.
Cast = Iterable[tuple[int, Character]]


def slot_of(key: str) -> int:
    return crc32(key.encode(errors="replace")) % _SLOTS


class Shelved(NamedTuple):
    """`name` is normalised."""

    batch: str
    id: CharacterId
    name: str
    ordinal: int
    sheet: str

    def read(self) -> Character:
        return _codec().validate_json(self.sheet)

    def written_name(self) -> str:
        """Far quicker than reading the whole sheet."""
        name: str = from_json(self.sheet)["name"]
        return name

    def slots(self) -> set[int]:
        return {slot_of(self.id), slot_of(self.name)}


class Rows(Protocol):
    def put(self, batch: str, rows: list[Shelved]) -> None: ...

    def get(self, batches: Collection[str], slot: int | None) -> list[Shelved]:
        """Those of a slot, or all. Some may be missing or damaged."""


@cache
def _codec() -> TypeAdapter[Character]:
    return TypeAdapter(Character)


def _sheet(character: Character) -> str:
    return _codec().dump_json(character, exclude_defaults=True).decode()


def _checksum(rows: Iterable[Shelved]) -> int:
    return sum(crc32(ascii(tuple(row)).encode()) for row in rows)


def _digits(checksum: int) -> str:
    return b2a_base64((checksum % 2**24).to_bytes(3), newline=False).decode()


@dataclass
class Shelf:
    # The digest of each batch, oldest first.
    digests: list[str] = field(default_factory=list)
    # Where each live character comes in the order of creation, and how many were ever made.
    ordinals: dict[CharacterId, int] = field(default_factory=dict)
    made: int = 0
    # The checksum of all the rows, and those of the slots in one text, which loads at once.
    checksum: int = 0
    checksums: str = ""

    def __post_init__(self) -> None:
        self._rows: Rows | None = None
        self._refold: Callable[[], Cast] = tuple
        self._inherited = 0
        self._checked: dict[int, list[Shelved]] = {}
        # The sheets of those taken down, as they were then.
        self._taken: dict[CharacterId, str] = {}

    def attach(self, rows: Rows, refold: Callable[[], Cast]) -> None:
        """`refold` makes the characters as they are now from the events, should a row be lost."""
        self._rows, self._refold, self._inherited = rows, refold, len(self.digests)

    def copy(self) -> "Shelf":
        other = copy(self)
        for name in ("digests", "ordinals", "_checked", "_taken"):
            setattr(other, name, copy(getattr(self, name)))
        return other

    def __deepcopy__(self, _: object) -> "Shelf":
        return self.copy()

    def enrol(self, id: CharacterId) -> None:
        if id not in self.ordinals:
            self.ordinals[id] = self.made
            self.made += 1

    def take(self, id: CharacterId) -> Character | None:
        return self._take(row) if (row := self.row_of(id)) else None

    def row_of(self, id: CharacterId) -> Shelved | None:
        return next((row for row in reversed(self._sharing_slot(id)) if row.id == id), None)

    def take_all(self) -> list[Character]:
        """All but those who are live already."""
        return [self._take(row) for row in self.resting().values()]

    def resting(self, since: "Shelf | None" = None) -> dict[CharacterId, Shelved]:
        """Those who are not live, as they were put away. They stay on the shelf.

        If it has grown from the shelf `since`, those who were on that one may be left out.
        """
        rows = self._added_to(since) if since else None
        rows = self._read(None) if rows is None else rows
        return {row.id: row for row in rows if row.id not in self.ordinals}

    def once_named(self, normalised: str) -> list[CharacterId]:
        """Those who had this name when they were put away."""
        return [row.id for row in self._sharing_slot(normalised) if row.name == normalised]

    def put_away(self, off_stage: Iterable[Character], rows: Rows) -> list[CharacterId]:
        """Says who has gone. Those too few to make a batch stay for now."""
        self._rows = self._rows or rows
        gone, waiting = [], []
        for character in off_stage:
            if character.id in self._taken and self._taken[character.id] == _sheet(character):
                gone.append(character.id)
            else:
                waiting.append((self.ordinals[character.id], character))
        if len(waiting) >= SMALLEST_BATCH:
            self._count(self._store(waiting, at=len(self.digests)))
            gone += (character.id for _, character in waiting)
        for id in gone:
            del self.ordinals[id]
        # Whoever stays is in the snapshot that follows, and no longer depends on a row.
        self._taken.clear()
        return gone

    def _take(self, row: Shelved) -> Character:
        self.ordinals[row.id], self._taken[row.id] = row.ordinal, row.sheet
        return row.read()

    def _sharing_slot(self, key: str) -> list[Shelved]:
        if not self.digests:
            return []
        if (slot := slot_of(key)) not in self._checked:
            rows = self._read(slot)
            self._checked[slot] = rows
        return self._checked[slot]

    def _read(self, slot: int | None) -> list[Shelved]:
        """Oldest first."""
        if not self.digests:
            return []
        rows = self._fetch(slot)
        if not self._agrees(rows, slot):
            # Only inherited batches can be lost: those made since are held in memory.
            cast = [pair for pair in self._refold() if pair[1].off_stage]
            del self.digests[: self._inherited]
            self._store(cast, at=0)
            self._inherited, self.checksum, self.checksums, self._checked = 1, 0, "", {}
            self._count(self._fetch(None))
            rows = self._fetch(slot)
        return rows

    def _agrees(self, rows: list[Shelved], slot: int | None) -> bool:
        if slot is None:
            return _checksum(rows) == self.checksum
        return self.checksums.startswith(_digits(_checksum(rows)), slot * _DIGITS)

    def _added_to(self, earlier: "Shelf") -> list[Shelved] | None:
        shared = len(earlier.digests)
        if not shared or self.digests[:shared] != earlier.digests:
            return None
        rows = self._fetch(None, shared)
        return rows if _checksum(rows) == self.checksum - earlier.checksum else None

    def _fetch(self, slot: int | None, first_batch: int = 0) -> list[Shelved]:
        assert self._rows, "a snapshot is loaded through its timeline"
        ages = dict(zip(self.digests[first_batch:], count()))
        return sorted(self._rows.get(ages, slot), key=lambda row: ages[row.batch])

    def _store(self, cast: Cast, at: int) -> list[Shelved]:
        assert self._rows
        values = [(c.id, normalise(c.name), ordinal, _sheet(c)) for ordinal, c in cast]
        # With the batches before it, so that the same NPCs put away twice make two batches,
        # and with the number of slots, so that rows filed under another number are not met.
        digest = sha256(ascii((_SLOTS, self.digests, values)).encode()).hexdigest()[:16]
        self._rows.put(digest, rows := [Shelved(digest, *row) for row in values])
        self.digests.insert(at, digest)
        return rows

    def _count(self, rows: Iterable[Shelved]) -> None:
        sums = bytearray(self.checksums or _digits(0) * _SLOTS, "ascii")
        for row in rows:
            self.checksum += (checksum := _checksum([row]))
            for slot in row.slots():
                own = slice(slot * _DIGITS, (slot + 1) * _DIGITS)
                sums[own] = _digits(int.from_bytes(a2b_base64(sums[own])) + checksum).encode()
                if slot in self._checked:
                    self._checked[slot] = [*self._checked[slot], row]
        self.checksums = sums.decode()
