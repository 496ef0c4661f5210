"""The answer to a what-if: two fights, entry by entry."""

from dataclasses import dataclass

from edad.ledger.dice.events import Die, Roll
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import Joined, Message, render
from edad.projections.fights.frames import FighterFrame
from edad.projections.fights.replay import Step
from edad.projections.narration.narrator import aside
from edad.projections.narration.rolls import what_for
from edad.projections.what_if.dice import Origins
from edad.projections.what_if.disputes import Dispute

_AS_IT_STANDS = {"told.fate.reroll": "whatif.rerolled", "told.fate.restate": "whatif.corrected"}


def fares_otherwise(a: FighterFrame, b: FighterFrame) -> bool:
    return (a.hp, a.down, a.conditions) != (b.hp, b.down, b.conditions)


@dataclass(frozen=True)
class Pair:
    """One entry in both fights. `other` is None once the record can no longer be followed."""

    real: Step
    other: Step | None
    origins: Origins
    # Whether it has other consequences, and not only other faces.
    differs: bool = False

    @property
    def entry(self) -> str:
        return self.real.told.entry

    def fates(self) -> list[Message]:
        """The real entry is shown as it now stands, and its marks say so."""
        marks = self.real.told.marks() if self.real.told.records else []
        return [Message(_AS_IT_STANDS.get(mark.key, mark.key), **mark.values) for mark in marks]

    @property
    def reads_otherwise(self) -> bool:
        if self.other is None:
            return True
        return render(self.real.told.lines, "en") != render(self.other.told.lines, "en")

    @property
    def is_same(self) -> bool:
        """Whether it reads the same and leaves the same scene."""
        if self.other is None or self.reads_otherwise:
            return False
        return self.real.frame == self.other.frame

    def invented(self) -> list[tuple[Roll, Die]]:
        """The dice that were never rolled, of those that the viewer sees."""
        return [
            (roll, die)
            for roll in (self.other.told.narrator.rolls if self.other else ())
            for ordinal, die in enumerate(roll.dice)
            if self.origins.get((roll.key, ordinal)) == "invented"
        ]

    def invention(self, seed: int) -> Message | None:
        system = self.real.frame.system
        dice = [
            aside(die.face, not die.veiled and die_name(die.low, die.high), what_for(roll, system))
            for roll, die in self.invented()
        ]
        return Message("whatif.invented", seed=seed, dice=dice) if dice else None


@dataclass(frozen=True)
class WhatIf:
    disputes: list[Dispute]
    pairs: list[Pair]
    seed: int
    # Why the other fight stops, if it does and the viewer may know.
    cause: Message | None
    for_gm: bool

    @property
    def other_steps(self) -> list[Step]:
        return [pair.other for pair in self.pairs if pair.other]

    @property
    def parting(self) -> Pair | None:
        return next((pair for pair in self.pairs if pair.differs or not pair.other), None)

    @property
    def stop(self) -> Pair | None:
        return next((pair for pair in self.pairs if not pair.other), None)

    @property
    def last_shared(self) -> Pair:
        """The last entry that both fights have."""
        return next(pair for pair in reversed(self.pairs) if pair.other)

    def differences(self) -> list[tuple[FighterFrame, FighterFrame]]:
        """Those who fare otherwise by the last entry that both fights have: really, and instead."""
        last = self.last_shared
        assert last.other is not None
        others = last.other.frame.fighters
        return [
            (real, others[name])
            for name, real in last.real.frame.fighters.items()
            if name in others and fares_otherwise(real, others[name])
        ]

    def why_it_stops(self) -> Joined:
        stops = Message("whatif.stops", entry=self.stop and self.stop.entry)
        return Joined(filter(None, [stops, self.cause]))

    def verdict(self) -> dict[str, object]:
        """Its sentences, under "parts" and "stops" for those about an entry."""
        if self.parting is None:
            # Whether anything hidden would have changed is itself a secret.
            return {"same": Message("whatif.same" if self.for_gm else "whatif.same-in-sight")}
        parts = Message("whatif.parts", entry=self.parting.entry)
        if self.stop is None:
            return {"parts": parts, "goes-on": Message("whatif.goes-on")}
        return {"parts": parts, "stops": self.why_it_stops()}

    def small_print(self, *on_the_seed: Message) -> list[Message]:
        count = sum(len(pair.invented()) for pair in self.pairs)
        invented = Message("whatif.invented-count", count=count, seed=self.seed)
        seeded = [invented, *on_the_seed] if count else []
        if self.parting and not (count or self.for_gm):
            # Whether a secret die, such as a card's, had to be made up is itself a secret.
            seeded = [Message("whatif.seed", seed=self.seed)]
        return [*seeded, Message("whatif.unwritten")]

    def to_json(self) -> dict[str, object]:
        return {
            "frames": [_other_json(pair, pair.other) for pair in self.pairs if pair.other],
            "real_frames": [pair.real.to_json() for pair in self.pairs],
            "diverges_at": self.parting and self.parting.entry,
            "stops_at": self.stop and self.stop.entry,
            "stop_reason": self.cause if self.stop else None,
            "seed": self.seed,
            "what_if": [dispute.to_json() for dispute in self.disputes],
        }


def _other_json(pair: Pair, other: Step) -> dict[str, object]:
    name = other.told.narrator.name
    invented = [
        {"by": roll.by and name(roll.by), "purpose": roll.purpose, "face": die.face}
        for roll, die in pair.invented()
    ]
    return other.to_json() | {"never_rolled": invented}
