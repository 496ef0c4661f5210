"""Where each face comes from: the record, the table's real dice, or chance."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, NamedTuple

from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import named, whole
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal

Source = Literal["rolled", "typed", "seeded", "imported"]
Faces = list[tuple[int, Source]]
# Each typed face, with whose die it is when that was said.
Queue = list[tuple[CharacterId | None, int]]


class RollKey(NamedTuple):
    """What identifies a roll's dice, whatever else is rolled around them.

    `declared` is the entry that declared the action, and is empty for a roll outside one.
    """

    declared: str
    by: CharacterId | None
    purpose: str


class Wanted(NamedTuple):
    """A die to fill. `describe` gives its name, for a question or a refusal."""

    low: int
    high: int
    describe: Callable[[], Message]

    def checked(self, face: int) -> int:
        if not self.low <= face <= self.high:
            die = self.describe()
            raise Refusal("dice.impossible-face", die=die, face=face, low=self.low, high=self.high)
        return face


class Chance:
    """Faces that nobody typed. `ask` gets one from a person, or None to have it rolled."""

    def __init__(
        self, seed: int | None = None, ask: Callable[[Wanted], int | None] | None = None
    ) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._source: Source = "rolled" if seed is None else "seeded"
        self._ask = ask

    def face(self, die: Wanted, *, asking: bool) -> tuple[int, Source]:
        if asking and die.low < die.high:
            if self._ask is None:
                raise Refusal("dice.missing", die=die.describe())
            if (answer := self._ask(die)) is not None:
                return die.checked(answer), "typed"
        return self._random.randint(die.low, die.high), self._source


def read_faces(text: str | None, owner: Callable[[str], CharacterId]) -> Queue:
    """Reads `14,5` and `Bourrin=14,Nain=3`."""
    if text is None:
        return []
    queue: Queue = []
    for part in filter(str.strip, re.split("[,;]", text)):
        name, _, faces = part.rpartition("=")
        who = owner(name.strip()) if name.strip() else None
        queue += [(who, whole(face, "--dice")) for face in faces.split() or [faces]]
    if not queue:
        raise Refusal("input.not-whole", what=named("--dice"), text=text)
    return queue


@dataclass(eq=False, repr=False)
class Dice:
    """The dice of one decision. With no `chance`, a die that is not on record is refused."""

    chance: Chance | None = None
    asking: bool = False
    queue: Queue = field(default_factory=list)
    recorded: dict[RollKey, Faces] = field(default_factory=dict)
    recorded_slots: dict[RollKey, tuple[int, ...]] = field(default_factory=dict)
    # In a merge, what a reroll or a correction drew in the other copy.
    rolled_elsewhere: dict[RollKey, Faces] = field(default_factory=dict)
    # Faces that override the record.
    pinned: dict[RollKey, tuple[int, ...]] = field(default_factory=dict)
    # The roll being made again, for which the record does not count.
    fresh: RollKey | None = None
    # In a correction, typed faces replace the recorded ones in order.
    restating: bool = False
    used: set[RollKey] = field(default_factory=set)
    # The dice that a correction came to, in order, each with the face that was typed for it.
    met: list[tuple[Wanted, int | None]] = field(default_factory=list)

    def taking_from(self, other: "Dice") -> "Dice":
        """Lets recorded dice draw on a new command's faces and chance for what they lack."""
        self.chance, self.asking, self.queue = other.chance, other.asking, other.queue
        self.rolled_elsewhere, self.met = other.rolled_elsewhere, other.met
        return self

    def face(
        self, key: RollKey, ordinal: int, die: Wanted, ahead: tuple[int, ...]
    ) -> tuple[int, Source]:
        """`ahead` holds the faces that were typed when the action was declared."""
        if key != self.fresh:
            if ordinal < len(pinned := self.pinned.get(key, ())):
                return die.checked(pinned[ordinal]), "typed"
            if self.restating:
                self.met.append((die, typed := self._typed(key.by, die)))
                if typed is not None:
                    return typed, "typed"
            recorded = self.recorded.get(key, [])
            if ordinal < len(recorded) and die.low <= recorded[ordinal][0] <= die.high:
                return recorded[ordinal]
            if ordinal < len(ahead) and die.low <= ahead[ordinal] <= die.high:
                return ahead[ordinal], "typed"
        if (typed := self._typed(key.by, die)) is not None:
            return typed, "typed"
        elsewhere = self.rolled_elsewhere.get(key, [])
        if ordinal < len(elsewhere) and die.low <= elsewhere[ordinal][0] <= die.high:
            return elsewhere[ordinal]
        return self.unrecorded(key, ordinal, die)

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        """A die that nobody has rolled or typed."""
        if self.chance is None:
            raise Refusal("dice.never-rolled", die=die.describe())
        return self.chance.face(die, asking=self.asking)

    def bonus(self, key: RollKey) -> int:
        """What a roll is supposed to have had in its favour. Only a what-if gives any."""
        return 0

    def settled(self, key: RollKey, success: bool | None) -> None:
        """Hears how each roll came out, as it is recorded."""

    def fill_slot(self, key: RollKey, dice: list[Wanted]) -> tuple[int, ...]:
        """The faces typed ahead for a roll that may come later, or never."""
        typed: list[int] = []
        # The faces typed for a reroll are for that die, not for the action's slots.
        for die in dice if self.fresh is None else ():
            if (face := self._typed(key.by, die)) is None:
                break
            typed.append(face)
        if self.restating:
            self.met += zip_longest(dice, typed)
            if typed:
                self.pinned[key] = tuple(typed)
        return (*typed, *self.recorded_slots.get(key, ())[len(typed) :])

    def placing(self) -> list[Message]:
        """Which dice a correction's faces went to, and which come after them."""
        placed = [
            Message("entry.face-for", face=face, die=die.describe())
            for die, face in self.met
            if face is not None
        ]
        if not placed:
            return []
        rest = [die.describe() for die, face in self.met if face is None]
        others = [Message("entry.faces-left", dice=rest)] if rest else []
        return [Message("entry.faces-placed", faces=Joined(placed, Message("entry.then"))), *others]

    def _typed(self, by: CharacterId | None, die: Wanted) -> int | None:
        for owner in (by, None):
            for index, (who, face) in enumerate(self.queue):
                if who == owner:
                    del self.queue[index]
                    return die.checked(face)
        return None
