"""Who has a turn of their own, who shares their side's, and where each turn comes."""

from collections.abc import Collection
from itertools import groupby, takewhile

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.dice.rolling import Throw
from edad.ledger.fights.steps import mark, marked
from edad.ledger.fights.turns import Seat, outranks, seats
from edad.ledger.systems.event.ranges import initiative_range, veiled


def is_shared(fight: Fight, seat: Seat) -> bool:
    """A shared seat is also the name of the fight's mark that lists who sits in it."""
    return seat not in fight.fighters


def sitters(fight: Fight, seat: Seat) -> tuple[CharacterId, ...]:
    return marked(fight.marks, seat) if is_shared(fight, seat) else (seat,)


def seat_of(fight: Fight, who: CharacterId) -> Seat | None:
    return next((seat for seat in seats(fight) if who in sitters(fight, seat)), None)


def _shared_seat(side: str, nth: int = 1) -> Seat:
    return f"side {nth} {side}"


def _side_of(seat: Seat) -> str:
    return seat.split(" ", 2)[2]


def sit_with_side(d: Decision, who: CharacterId, nth: int = 1) -> Seat:
    seat = _shared_seat(d.fight.fighters[who].side, nth)
    mark(d, None, {seat: (*sitters(d.fight, seat), who)})
    return seat


def score(fight: Fight, seat: Seat) -> int | None:
    """None for a shared turn, and for a place that the GM gave or that its owner chose."""
    rolled = None if is_shared(fight, seat) else fight.fighters[seat].marks.get("initiative")
    return rolled if isinstance(rolled, int) else None


def roll_initiative(d: Decision, character: Character) -> int:
    throw = Throw(d, "initiative", initiative_range(character), character)
    throw.record(hide=veiled(character))
    mark(d, character.id, {"initiative": int(throw.total)})
    return int(throw.total)


def rolled_order(d: Decision, alone: Collection[CharacterId], first: Collection[str]) -> list[Seat]:
    """Those who play `alone` roll, between the sides that come `first` and the others."""
    everyone = d.fight.present()
    scores = {w: roll_initiative(d, d.state.character(w)) for w in everyone if w in alone}
    shared = list(dict.fromkeys([sit_with_side(d, who) for who in everyone if who not in alone]))
    leading = [seat for seat in shared if _side_of(seat) in first]
    trailing = [seat for seat in shared if seat not in leading]
    mark(d, None, {"trailing": tuple(trailing) or None})
    return [*leading, *sorted(scores, key=lambda who: -scores[who]), *trailing]


def given_order(
    d: Decision, order: list[CharacterId], alone: Collection[CharacterId]
) -> list[Seat]:
    """The order is kept as it is, so only neighbours share a turn."""
    fight = d.fight
    found: list[Seat] = []
    turns: dict[str, int] = {}
    for side, run in groupby(order, lambda w: None if w in alone else fight.fighters[w].side):
        if side is None:
            found += run
        else:
            turns[side] = turns.get(side, 0) + 1
            found += dict.fromkeys([sit_with_side(d, who, turns[side]) for who in run])
    trailing = takewhile(lambda seat: is_shared(fight, seat), reversed(found))
    mark(d, None, {"trailing": tuple(trailing) or None})
    return found


def comes_before(fight: Fight, who: CharacterId, other: Seat) -> bool:
    """Whether a newcomer who has rolled goes ahead of a seat."""
    own, theirs = score(fight, who), score(fight, other)
    if own is None or theirs is None:
        return other in marked(fight.marks, "trailing")
    return outranks(fight, who, other, own - theirs)


def note_trailing(d: Decision, seat: Seat) -> None:
    mark(d, None, {"trailing": (*marked(d.fight.marks, "trailing"), seat)})


def regroup(d: Decision) -> None:
    """Moves those who changed sides. Between two rounds, it neither gives nor costs a turn."""
    fight = d.fight
    for old in [seat for seat in seats(fight) if is_shared(fight, seat)]:
        for who in sitters(fight, old):
            if fight.fighters[who].side != _side_of(old):
                mark(d, None, {old: tuple(other for other in sitters(fight, old) if other != who)})
                if (new := sit_with_side(d, who)) not in seats(fight):
                    mark(d, None, {"seats": (*seats(fight), new)})
                    note_trailing(d, new)
