"""Each die once, though the new outcome of a reroll or a correction repeats those on record.

A face that the program drew counts whatever became of it, or undoing bad rolls would load the
dice. So does a face given up for a reroll. A typed face that was undone or corrected is taken
for a slip of the hand, and does not count.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId
from edad.ledger.entries.events import STRIKING, RollRerolled
from edad.ledger.reading import Corrections
from edad.ledger.store.record import Record
from edad.projections.tables.dice import Face, Written, roll_name, rolls_with_dice

# A roll's name, and a die's place in that roll.
Slot = tuple[str, int]
CORRECTIONS = (*STRIKING, kind_of(RollRerolled))


@dataclass(slots=True)
class Throw:
    """`struck` when it was undone or corrected, which a later record may yet tell."""

    by: CharacterId | None
    die: Face
    struck: bool

    @property
    def counts(self) -> bool:
        return not (self.struck and self.die.source == "typed")


@dataclass
class Throws:
    """Made from all the `CORRECTIONS` that a viewer sees, and then given their rolls in order."""

    # The position at which each entry was undone.
    undone: dict[str, int]
    restated: set[str]
    # The roll that each rerolling entry made afresh.
    rerolled: dict[str, str]
    # For each entry that is ever restated: the dice thrown by each writer of an outcome.
    _outcomes: dict[str, dict[str, dict[Slot, Throw]]] = field(default_factory=dict)

    @classmethod
    def after(cls, records: list[Record]) -> Self:
        corrections = Corrections()
        corrections.read(records)
        return cls(
            {entry: strike.position for entry, strike in corrections.undone.items()},
            set(corrections.restated),
            {r.entry: roll_name(r.event.key) for r in records if isinstance(r.event, RollRerolled)},
        )

    def among(self, records: Iterable[Record]) -> Iterator[Throw]:
        for record, roll in rolls_with_dice(records):
            written = Written(record.position, record.entry, record.place, roll_name(roll.key))
            yield from self.of(written, roll.by, map(Face.of, roll.dice))

    def of(self, written: Written, by: CharacterId | None, dice: Iterable[Face]) -> list[Throw]:
        struck = written.entry in self.undone or written.place in self.undone
        throws = [Throw(by, die, struck) for die in dice]
        return list(self._new(written, throws)) if written.place in self.restated else throws

    def _new(self, written: Written, throws: list[Throw]) -> Iterator[Throw]:
        position, entry, place, roll = written
        writers, undone = self._outcomes.setdefault(place, {}), self.undone
        on_record: dict[Slot, Throw] = {}
        for writer, thrown in writers.items():
            if writer not in undone or undone[writer] > position:
                on_record |= thrown
        rerolled = self.rerolled.get(entry) == roll
        for ordinal, throw in enumerate(throws):
            if (old := on_record.get((roll, ordinal))) and not rerolled:
                if (old.die.face, old.die.source) == (throw.die.face, throw.die.source):
                    continue
                old.struck = old.struck or entry not in undone
            writers.setdefault(entry, {})[roll, ordinal] = throw
            yield throw
