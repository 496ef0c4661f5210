"""The affinities that moved over a stretch of the campaign."""

from dataclasses import dataclass
from itertools import permutations

from edad.ledger.core.state.campaign import State
from edad.ledger.messages import Message
from edad.projections.affinity.affinities import known_affinity
from edad.projections.characters.movements import Movement


@dataclass(frozen=True)
class AffinityChange:
    """`closing` is None when it rests on the sheet of an NPC, which a player cannot read."""

    who: str
    toward: str
    amount: int
    closing: int | None
    shifts: list[Movement]

    @property
    def pair(self) -> Message:
        return Message("review.affinities.pair", who=self.who, toward=self.toward)

    @property
    def unexplained(self) -> int:
        """The part that came from factors, grudges or Aura."""
        return self.amount - sum(shift.amount for shift in self.shifts)

    def to_json(self) -> dict[str, object]:
        return {key: vars(self)[key] for key in ("who", "toward", "amount", "closing")}


def affinity_changes(moved: list[Movement], opening: State, closing: State) -> list[AffinityChange]:
    """Each pair with a shift, and each pair in the party that ends otherwise than it began."""
    pairs: dict[tuple[str, str], list[Movement]] = {}
    for movement in moved:
        if movement.book == "affinity" and movement.who and movement.subject:
            pairs.setdefault((movement.who, movement.subject), []).append(movement)
    for pair in permutations((character.id for character in closing.player_characters()), 2):
        pairs.setdefault(pair, [])
    changes = []
    for pair, shifts in pairs.items():
        a, b = map(closing.character, pair)
        before, after = (
            known_affinity(state, *map(state.character, pair)) for state in (opening, closing)
        )
        amount = (
            sum(s.amount for s in shifts) if before is None or after is None else after - before
        )
        if shifts or amount:
            changes.append(AffinityChange(a.name, b.name, amount, after, shifts))
    return changes
