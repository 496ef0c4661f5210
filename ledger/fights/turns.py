"""An order that goes round, for the systems in which each one has a turn a round.

The order is made of seats. A seat is one fighter's id, unless a system seats several together.
Seats are kept when their fighters fall or leave, and the round remembers which ones it has been
past. So whatever happens to the order, a seat has one turn a round at most, and none is forgotten.
"""

from collections.abc import Callable, Iterable

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.parts.fights import FightRules
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.conditions import count_down, forget_fresh
from edad.ledger.fights.steps import is_up, mark, marked, remark, set_turn
from edad.ledger.health.events import ConditionsWaned
from edad.ledger.refusal import Refusal

Seat = str


def seats(fight: Fight) -> list[Seat]:
    return list(marked(fight.marks, "seats"))


def active(fight: Fight) -> Seat | None:
    """The seat whose turn it is. There is none while nobody is up."""
    seat = fight.marks.get("active")
    return seat if isinstance(seat, str) else None


def is_past(fight: Fight, seat: Seat) -> bool:
    """Whether its turn in this round is over, or went by without it."""
    return seat in marked(fight.marks, "past")


def outranks(fight: Fight, who: CharacterId, other: CharacterId, lead: Amount) -> bool:
    """`lead` is the first one's score less the other's. A tie goes to the one named first."""
    return lead > 0 if lead else next(id for id in fight.fighters if id in (who, other)) == who


def check_plays_later(fight: Fight, who: Character, seat: Seat, other: Seat) -> None:
    """One can only wait for a seat whose turn is still to come after one's own."""
    order = seats(fight)
    if is_past(fight, other) or order.index(other) <= order.index(seat):
        raise Refusal("fight.wait-for-later", name=who.name)


class Rotation(FightRules):
    """A system calls `open`, `place`, `rearrange` and `advance`, and overrides what it needs."""

    # What a system may override

    # What is recorded as a turn counts against conditions. None if the system counts for itself.
    waned: type[ConditionsWaned] | None = ConditionsWaned

    def members(self, fight: Fight, seat: Seat) -> list[CharacterId]:
        """Those in the fight who play in a seat's turn, up or down."""
        return [seat] if fight.holds(seat) else []

    def turn_began(self, d: Decision, seat: Seat) -> None:
        """It runs again for a seat that gave way to another, when its turn comes back."""

    def turn_ended(self, d: Decision, seat: Seat) -> None:
        """By `advance`, or because its last fighter fell or left."""

    def round_ended(self, d: Decision) -> None:
        """Every seat is past, and the round's number has not moved yet."""

    # What a system calls

    def open(self, d: Decision, order: Iterable[Seat]) -> None:
        """Seats everyone, the fallen too, and begins the first turn."""
        mark(d, None, {"seats": tuple(order)})
        self._move_on(d)

    def place(self, d: Decision, seat: Seat, goes_before: Callable[[Seat], bool]) -> None:
        """Seats a newcomer ahead of the first seat that it `goes_before`, or else last.

        It plays in this round if its place is yet to come, and it has not played already.
        """
        fight = d.fight
        order = [other for other in seats(fight) if other != seat]
        index = next((i for i, other in enumerate(order) if goes_before(other)), len(order))
        order.insert(index, seat)
        mark(d, None, {"seats": tuple(order)})
        if active(fight) in order[index + 1 :]:
            self._go_past(d, [seat])
        self.settle(d)

    def rearrange(self, d: Decision, order: Iterable[Seat], *, give_way: bool = False) -> None:
        """Sets a new order, which those who have yet to play in this round follow at once.

        The turn in progress goes on, unless it is to `give_way`: then it comes back in its place.
        """
        fight = d.fight
        order = list(dict.fromkeys([*order, *seats(fight)]))
        mark(d, None, {"seats": tuple(order)})
        if give_way and self._next_up(d.state, fight) != active(fight):
            self._move_on(d)
        self.settle(d)

    def put_after(self, d: Decision, seat: Seat, other: Seat) -> None:
        """Moves a seat just behind another. If it was its turn, it gives way."""
        order = [each for each in seats(d.fight) if each != seat]
        order.insert(order.index(other) + 1, seat)
        self.rearrange(d, order, give_way=seat == active(d.fight))

    def advance(self, d: Decision) -> None:
        """Ends the turn in progress, and begins the next."""
        if (seat := active(d.fight)) is not None:
            self._go_past(d, [seat])
            self.turn_ended(d, seat)
            self._count_turn(d, seat)
        self._move_on(d)

    def check_turn(self, d: Decision, who: Character, key: str = "fight.not-their-turn") -> None:
        if who.id not in d.fight.may_act:
            names = [d.state.character(other).name for other in d.fight.may_act]
            raise Refusal(key, name=who.name, active=names)

    def able(self, state: State, fight: Fight, seat: Seat | None) -> list[CharacterId]:
        members = [] if seat is None else self.members(fight, seat)
        return [who for who in members if is_up(state, who)]

    # The protocol

    def settle(self, d: Decision) -> None:
        if self.able(d.state, d.fight, active(d.fight)):
            self._publish(d)
        else:
            self.advance(d)

    def has_begun(self, fight: Fight, who: CharacterId) -> bool:
        return (seat := active(fight)) is not None and who in self.members(fight, seat)

    def pass_turn(self, d: Decision, who: Character) -> None:
        self.check_turn(d, who, "fight.not-theirs-to-pass")
        remark(d, "fight.turn.passes", who)
        self.advance(d)

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        if len(able := d.fight.may_act) == 1:
            remark(d, "fight.turn.ends", d.state.character(able[0]))
        self.advance(d)

    def _next_up(self, state: State, fight: Fight) -> Seat | None:
        past = set(marked(fight.marks, "past"))
        waiting = (seat for seat in seats(fight) if seat not in past)
        return next((seat for seat in waiting if self.able(state, fight, seat)), None)

    def _anyone_up(self, d: Decision) -> bool:
        return any(self.able(d.state, d.fight, seat) for seat in seats(d.fight))

    def _go_past(self, d: Decision, more: Iterable[Seat]) -> None:
        past = dict.fromkeys([*marked(d.fight.marks, "past"), *more])
        mark(d, None, {"past": tuple(past) or None})

    def _skip_to(self, d: Decision, seat: Seat | None) -> None:
        order = seats(d.fight)
        ahead = order if seat is None else order[: order.index(seat)]
        skipped = [other for other in ahead if not is_past(d.fight, other)]
        self._go_past(d, skipped)
        for other in skipped:
            self._begin_count(d, other)
            self._count_turn(d, other)

    def _begin_count(self, d: Decision, seat: Seat) -> None:
        for who in self.members(d.fight, seat) if self.waned else ():
            forget_fresh(d, who)

    def _count_turn(self, d: Decision, seat: Seat) -> None:
        if self.waned:
            for who in self.members(d.fight, seat):
                count_down(d, who, self.waned)

    def _move_on(self, d: Decision) -> None:
        fight = d.fight
        round = max(1, fight.round)
        if self._next_up(d.state, fight) is None and self._anyone_up(d):
            self._skip_to(d, None)
            self.round_ended(d)
            mark(d, None, {"past": None})
            round += 1
            remark(d, "fight.turn.new-round", words={"round": self.round_word}, number=round)
        if (seat := self._next_up(d.state, fight)) is not None:
            self._skip_to(d, seat)
        mark(d, None, {"active": seat})
        self._publish(d, round)
        if seat is not None:
            self._begin_count(d, seat)
            self.turn_began(d, seat)

    def _publish(self, d: Decision, round: int | None = None) -> None:
        fight = d.fight
        order = [who for seat in seats(fight) for who in self.members(fight, seat)]
        set_turn(d, round=round, order=order, may_act=self.able(d.state, fight, active(fight)))
