"""The dice of the other fight: as supposed, else as they fell, else from the seed."""

import random
from collections.abc import Callable
from typing import Literal

from edad.ledger.core.faces import Dice, RollKey, Source, Wanted
from edad.ledger.core.system import System
from edad.ledger.entries.deciding import recorded_dice
from edad.ledger.entries.history import Entry
from edad.ledger.refusal import Refusal
from edad.projections.what_if.suppositions import Supposition

# The dice that are not on record, by roll and ordinal.
Origins = dict[tuple[RollKey, int], Literal["supposed", "invented"]]


class ImpossibleFace(Exception):
    """A supposed face that its die does not have: the question's fault, not the other fight's."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class OtherDice(Dice):
    """For one entry. `of_actions` holds the dice of every declared action, wherever it resolved."""

    def __init__(
        self,
        entry: Entry,
        of_actions: Dice,
        suppositions: list[Supposition],
        system: System,
        seed: Callable[[RollKey], str],
    ) -> None:
        own = recorded_dice(entry.outcomes)
        super().__init__(recorded=of_actions.recorded | own.recorded)
        self.recorded_slots = own.recorded_slots
        self.origins: Origins = {}
        self._entry = entry.id
        self._own = own.recorded
        self._suppositions = suppositions
        self._system = system
        self._seed = seed

    def about(self, key: RollKey) -> list[Supposition]:
        return [supposed for supposed in self._suppositions if self._concerns(supposed, key)]

    def face(
        self, key: RollKey, ordinal: int, die: Wanted, ahead: tuple[int, ...]
    ) -> tuple[int, Source]:
        for supposed in self.about(key):
            if ordinal < len(supposed.faces):
                self.origins[key, ordinal] = "supposed"
                try:
                    return die.checked(supposed.faces[ordinal]), "typed"
                except Refusal as refusal:
                    raise ImpossibleFace(refusal) from None
        return super().face(key, ordinal, die, ahead)

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        # Each die has a seed of its own, so that no other roll, secret or supposed, moves it.
        chance = random.Random(f"{self._seed(key)} {key.declared or self._entry} {ordinal}")
        if die.low < die.high:
            self.origins[key, ordinal] = "invented"
        return chance.randint(die.low, die.high), "seeded"

    def bonus(self, key: RollKey) -> int:
        return sum(supposed.bonus for supposed in self.about(key))

    def _concerns(self, supposed: Supposition, key: RollKey) -> bool:
        if supposed.roll is None:
            return supposed.fits(key, self._entry, self._system)
        # An action may resolve in another entry than it really did.
        moved = bool(key.declared) and key not in self._own
        return supposed.roll.key == key and (supposed.place == self._entry or moved)


def dice_of_actions(entries: list[Entry]) -> Dice:
    recorded = recorded_dice([outcome for entry in entries for outcome in entry.outcomes]).recorded
    return Dice(recorded={key: faces for key, faces in recorded.items() if key.declared})
