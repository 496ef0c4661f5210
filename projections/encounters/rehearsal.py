"""What each fighter can do to each foe, found once by trying their offers in a duel.

The fights then play these moves, as working out every offer at every turn would be far slower.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Chance, Dice, RollKey, Source, Wanted
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import DAMAGE
from edad.ledger.fights.commands import MOST_COMBATANTS, Act, StartFight
from edad.ledger.fights.offers import usual
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import dump_state
from edad.projections.encounters.arena import Arena

# One trial for each face of a d20. The strides share no factor with it, so each die shows all
# its faces, and in another order than the die before.
_TRIALS = 20
_STRIDES = (1, 9, 13, 3, 11, 7, 17, 19)
# How long a rehearsal waits for a fighter's turn, or for a blow to land.
_MOST_STEPS = 200


class Move(NamedTuple):
    """An offer, less who makes it and on whom."""

    verb: str
    keys: dict[str, str]
    reaction: bool

    def by(self, who: CharacterId, *targets: CharacterId, force: str | None = None) -> Act:
        target = ",".join(targets) or None
        verb, keys, reaction = self
        return Act(who=who, verb=verb, target=target, keys=keys, reaction=reaction, force=force)


class Blow(NamedTuple):
    """`harm` ranks it among its rivals, on one target. `worst` is the largest single wound."""

    move: Move
    name: Message | str
    priced: bool
    most_targets: int
    harm: float
    worst: int


class Guard(NamedTuple):
    """One that is `ahead` is declared before the blow. One that `delays` costs a place in line."""

    move: Move
    ahead: bool
    delays: bool


class _Spread(Dice):
    """Over all the trials each die falls evenly. Damage stays at its middle, to add no noise."""

    def __init__(self, trial: int) -> None:
        super().__init__()
        self._trial, self._drawn = trial, 0

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        if key.purpose.startswith(DAMAGE.id):
            return (die.low + die.high + (self._trial + ordinal) % 2) // 2, "seeded"
        place = (self._trial * _STRIDES[self._drawn % len(_STRIDES)] + self._drawn) % _TRIALS
        self._drawn += 1
        return die.low + (2 * place + 1) * (die.high - die.low + 1) // (2 * _TRIALS), "seeded"


class _Extreme(Dice):
    """The most damage. Systems differ on which end of any other die is the lucky one."""

    def __init__(self, striker: CharacterId, own_high: bool, other_high: bool) -> None:
        super().__init__()
        self._striker, self._own_high, self._other_high = striker, own_high, other_high

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        high = self._own_high if key.by == self._striker else self._other_high
        return die.high if high or key.purpose.startswith(DAMAGE.id) else die.low, "seeded"


def _move(offer: Offer) -> Move:
    return Move(str(offer.what), dict(offer.keys), bool(offer.fields["reaction"]))


def _most_targets(offer: Offer) -> int:
    stated = next((p.default for p in offer.parameters if p.id == "targets"), None)
    return int(stated or MOST_COMBATANTS) if offer.aim == "several" else 1


def _offers(arena: Arena, who: CharacterId) -> Iterator[Offer]:
    return (o for o in usual(Decision.rehearsal(arena.state)) if o.who == who and o.kind is Act)


def _is_blow(offer: Offer) -> bool:
    rolls_damage = any(dice.purpose == DAMAGE.id for dice in offer.dice)
    return offer.possible and rolls_damage and not offer.fields["reaction"]


@dataclass
class Duel:
    """A fight of two, stopped where `striker` may act. `offers` are those that roll damage."""

    striker: CharacterId
    target: CharacterId
    dumped: bytes
    entries: int
    offers: list[Offer]

    @classmethod
    def open(cls, cast: bytes, striker: CharacterId, target: CharacterId) -> "Duel":
        """Stopped where the first round offers the most blows, as some need a card first."""
        arena = Arena(cast, Dice(chance=Chance(0)))
        # What holds a fighter back now may wear off.
        arena.state.character(striker).conditions.clear()
        arena.play(StartFight(sides=(("1", striker), ("2", target)), order=f"{striker},{target}"))
        opening, moments = cls(striker, target, dump_state(arena.state), arena.entries, []), []
        for _ in range(_MOST_STEPS):
            if striker in arena.fight.may_act:
                offers = list(filter(_is_blow, _offers(arena, striker)))
                moments.append(cls(striker, target, dump_state(arena.state), arena.entries, offers))
            arena.move_on()
            if arena.fight.round > 1:
                break
        return max(moments, key=lambda duel: len(duel.offers), default=opening)

    def blows(self) -> list[Blow]:
        return [self._blow(offer) for offer in self.offers]

    def _blow(self, offer: Offer) -> Blow:
        move, ends = _move(offer), product((True, False), repeat=2)
        worst = max(self._wounds(move, [_Extreme(self.striker, *end) for end in ends]), default=0)
        # A blow with no rival need not be weighed. Dice that explode have no extreme.
        spread = self._wounds(move, _spreads()) if self.offers[1:] or not worst else []
        harm, worst = sum(spread) / _TRIALS, max([worst, *spread])
        return Blow(move, offer.name, bool(offer.price), _most_targets(offer), harm, worst)

    def guards_on_turn(self) -> list[Move]:
        """The striker's own, in a system where they are declared with the blow."""
        moves = self._guard_moves(self._arena(), self.striker)
        return [move for move in moves if not move.reaction]

    def guards_against(self, blow: Move) -> list[Guard]:
        """The target's reactions, from the one that spares the most."""
        before, after = self._arena(), self._arena()
        after.play(blow.by(self.striker, self.target))
        ahead = not after.is_waiting(self.striker)
        guards = []
        for move in self._guard_moves(before if ahead else after, self.target):
            with suppress(Refusal):
                if move.reaction:
                    guarded = self._declared(blow, Guard(move, ahead, delays=False))
                    guards.append(
                        Guard(move, ahead, guarded.rules.delays(guarded.fight, self.target))
                    )
        if guards[1:]:
            guards.sort(key=lambda guard: sum(self._wounds(blow, _spreads(), guard)))
        return guards

    def _arena(self, dice: Dice | None = None) -> Arena:
        return Arena(self.dumped, dice or Dice(chance=Chance(0)), self.entries)

    def _guard_moves(self, arena: Arena, who: CharacterId) -> Iterator[Move]:
        """Even those that cannot be paid for now."""
        saved = arena.state.character(who).actions
        for move in map(_move, _offers(arena, who)):
            if (saved[move.verb].verb if move.verb in saved else move.verb) in arena.rules.guards:
                yield move

    def _declared(self, blow: Move, guard: Guard | None, dice: Dice | None = None) -> Arena:
        arena, commands = self._arena(dice), [blow.by(self.striker, self.target)]
        if guard:
            defence = guard.move.by(self.target, force="rehearsal")
            commands = [defence, *commands] if guard.ahead else [*commands, defence]
        for command in commands:
            arena.play(command)
        return arena

    def _wounds(self, blow: Move, trials: Sequence[Dice], guard: Guard | None = None) -> list[int]:
        """Each wound that the blow deals, over these trials."""
        wounds: list[int] = []
        for dice in trials:
            with suppress(Refusal):
                arena = self._declared(blow, guard, dice)
                for _ in range(_MOST_STEPS):
                    if not arena.is_waiting(self.striker):
                        break
                    arena.move_on()
                wounds += (amount for who, amount in arena.hurt if who == self.target)
        return wounds


def _spreads() -> list[Dice]:
    return [_Spread(trial) for trial in range(_TRIALS)]
