"""Each die once, though the new outcome of a reroll or a correction repeats those on record.

A face that the program drew counts whatever became of it, or undoing bad rolls would load the
dice. So does a face given up for a reroll. A typed face that was undone or corrected is taken
for a slip of the hand, and does not count.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from edad.ledger.core.faces import RollKey
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId, EntryId
from edad.ledger.dice.events import Die, RollDetailed, Rolled, is_card
from edad.ledger.entries.events import STRIKING, RollRerolled
from edad.ledger.reading import Corrections
from edad.ledger.store.record import Record

# A roll's key, and a die's place in that roll.
Slot = tuple[RollKey, int]
CORRECTIONS = (*STRIKING, kind_of(RollRerolled))


@dataclass(slots=True)
class Throw:
    """`struck` when it was undone or corrected, which a later record may yet tell."""

    by: CharacterId | None
    die: Die
    struck: bool

    @property
    def counts(self) -> bool:
        return not (self.struck and self.die.source == "typed")


class Throws:
    """Made from all the `CORRECTIONS` that a viewer sees, and then given their records in order."""

    def __init__(self, corrections: Iterable[Record]) -> None:
        found = list(corrections)
        self.corrections = Corrections()
        self.corrections.read(found)
        # For each entry that is ever restated: the dice thrown by each writer of an outcome.
        self._outcomes: dict[str, dict[EntryId, dict[Slot, Throw]]] = {}
        self._rerolled = {
            record.entry: record.event.key
            for record in found
            if isinstance(record.event, RollRerolled)
        }
        self._veiled = False

    def may_be_struck(self, record: Record) -> bool:
        """Whether a later record may still correct the throws of this one."""
        return record.place in self.corrections.restated

    def among(self, records: Iterable[Record]) -> Iterator[Throw]:
        for record in records:
            if roll := self._with_dice(record):
                struck = self.corrections.is_undone(record)
                throws = [Throw(roll.by, die, struck) for die in roll.dice]
                yield from self._new(record, roll, throws) if self.may_be_struck(record) else throws

    def _with_dice(self, record: Record) -> Rolled | RollDetailed | None:
        """A veiled die is counted from the roll's detail, by those who may know its range."""
        veiled, self._veiled = self._veiled, False
        if record.kind == "dice.rolled" and isinstance(roll := record.event, Rolled):
            self._veiled = any(die.veiled for die in roll.dice)
            return None if self._veiled or is_card(roll.purpose) else roll
        return record.event if veiled and isinstance(record.event, RollDetailed) else None

    def _new(
        self, record: Record, roll: Rolled | RollDetailed, throws: list[Throw]
    ) -> Iterator[Throw]:
        writers, undone = self._outcomes.setdefault(record.place, {}), self.corrections.undone
        on_record: dict[Slot, Throw] = {}
        for writer, thrown in writers.items():
            if writer not in undone or undone[writer].position > record.position:
                on_record |= thrown
        rerolled = self._rerolled.get(record.entry) == roll.key
        for ordinal, throw in enumerate(throws):
            if (old := on_record.get((roll.key, ordinal))) and not rerolled:
                if (old.die.face, old.die.source) == (throw.die.face, throw.die.source):
                    continue
                old.struck = old.struck or record.entry not in undone
            writers.setdefault(record.entry, {})[roll.key, ordinal] = throw
            yield throw
