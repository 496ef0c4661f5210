"""Where fallen and retired NPCs wait, so that they weigh on no command that does not name them.

They are put away in chunks that never change. An NPC who is asked for comes back among the live
characters, and that copy hides the shelved one; a later chunk likewise hides an earlier.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from pydantic import TypeAdapter

from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.characters import Character

T = TypeVar("T")
CHUNK_SIZE = 100


class Shelved(NamedTuple):
    ordinal: int
    folded_name: str
    sheet: str

    def read(self) -> Character:
        return _codec().validate_json(self.sheet)


Chunk = dict[CharacterId, Shelved]
# Each character, after their ordinal.
Cast = Iterable[tuple[int, Character]]


class Lost(Exception):
    """A chunk is missing or damaged."""


class Chunks(Protocol):
    def put(self, chunk: Chunk) -> str:
        """Gives the digest by which it is known."""

    def get(self, digest: str) -> Chunk: ...

    def holding(self, digests: Sequence[str], key: str) -> list[str]:
        """Those that may hold an id or a folded name."""


@cache
def _codec() -> TypeAdapter[Character]:
    return TypeAdapter(Character)


def _sheet(character: Character) -> str:
    return _codec().dump_json(character, exclude_defaults=True).decode()


@dataclass
class Shelf:
    # Oldest first.
    digests: list[str] = field(default_factory=list)
    # Where each live character comes in the order of creation, and how many were ever made.
    ordinals: dict[CharacterId, int] = field(default_factory=dict)
    made: int = 0

    def __post_init__(self) -> None:
        self._chunks: Chunks | None = None
        self._refold: Callable[[], Cast] = tuple
        self._inherited = 0
        # The sheets of those taken down, as they were then.
        self._taken: dict[CharacterId, str] = {}

    def attach(self, chunks: Chunks, refold: Callable[[], Cast]) -> None:
        """`refold` makes the characters as they are now from the events, should a chunk be lost."""
        self._chunks, self._refold, self._inherited = chunks, refold, len(self.digests)

    def copy(self) -> "Shelf":
        other = Shelf(list(self.digests), dict(self.ordinals), self.made)
        other._chunks, other._refold, other._inherited = self._chunks, self._refold, self._inherited
        other._taken = dict(self._taken)
        return other

    def __deepcopy__(self, _: object) -> "Shelf":
        return self.copy()

    def enrol(self, id: CharacterId) -> None:
        if id not in self.ordinals:
            self.ordinals[id] = self.made
            self.made += 1

    def take(self, id: CharacterId) -> Character | None:
        found = [chunk[id] for chunk in self._holding(id) if id in chunk]
        return self._take(id, found[-1]) if found else None

    def take_all(self) -> list[Character]:
        """All but those who are live already."""
        return [self._take(id, shelved) for id, shelved in self.resting().items()]

    def resting(self) -> Chunk:
        """Those who are not live, as they were put away. They stay on the shelf."""
        every = self._read(lambda chunks: [chunks.get(digest) for digest in self.digests])
        return {id: one for chunk in every for id, one in chunk.items() if id not in self.ordinals}

    def once_named(self, folded_name: str) -> list[CharacterId]:
        """Those who had this name when they were put away."""
        shelved = (pair for chunk in self._holding(folded_name) for pair in chunk.items())
        return [id for id, one in shelved if one.folded_name == folded_name]

    def put_away(self, off_stage: Iterable[Character], chunks: Chunks) -> list[CharacterId]:
        """Says who has gone. Those too few to fill a chunk stay for now."""
        self._chunks = self._chunks or chunks
        gone, waiting = [], []
        for character in off_stage:
            if character.id in self._taken and self._taken[character.id] == _sheet(character):
                gone.append(character.id)
            else:
                waiting.append((self.ordinals[character.id], character))
        del waiting[len(waiting) - len(waiting) % CHUNK_SIZE :]
        self.digests += _store(waiting, self._chunks)
        gone += (character.id for _, character in waiting)
        for id in gone:
            del self.ordinals[id]
        # Whoever stays is in the snapshot that follows, and no longer depends on a chunk.
        self._taken.clear()
        return gone

    def _take(self, id: CharacterId, shelved: Shelved) -> Character:
        self.ordinals[id], self._taken[id] = shelved.ordinal, shelved.sheet
        return shelved.read()

    def _holding(self, key: str) -> list[Chunk]:
        return self._read(lambda chunks: [chunks.get(d) for d in chunks.holding(self.digests, key)])

    def _read(self, read: Callable[[Chunks], list[T]]) -> list[T]:
        if not self.digests:
            return []
        assert self._chunks, "a snapshot is loaded through its timeline"
        try:
            return read(self._chunks)
        except Lost:
            # Only inherited chunks can be lost: those made since are held in memory.
            again = _store([pair for pair in self._refold() if pair[1].off_stage], self._chunks)
            self.digests[: self._inherited], self._inherited = again, len(again)
            return read(self._chunks)


def _store(cast: Sequence[tuple[int, Character]], chunks: Chunks) -> list[str]:
    parts = (cast[start : start + CHUNK_SIZE] for start in range(0, len(cast), CHUNK_SIZE))
    return [
        chunks.put({c.id: Shelved(ordinal, normalise(c.name), _sheet(c)) for ordinal, c in part})
        for part in parts
    ]
