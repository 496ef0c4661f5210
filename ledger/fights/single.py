"""A rotation with one fighter to a seat, in which one may wait and the GM may reorder."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.fights.steps import mark, remark
from edad.ledger.fights.turns import Rotation, Seat, active, check_plays_later, is_past
from edad.ledger.refusal import Refusal


def note_acted(d: Decision) -> None:
    """Once something is done in a turn, it can no longer give way to another."""
    mark(d, None, {"acted": True})


class SingleFile(Rotation):
    def turn_began(self, d: Decision, seat: Seat) -> None:
        mark(d, None, {"acted": None})

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        """The later place is kept for the rest of the fight."""
        fight = d.fight
        if is_past(fight, who.id) or (who.id == active(fight) and "acted" in fight.marks):
            raise Refusal("fight.already-played", name=who.name)
        check_plays_later(fight, who, who.id, after.id)
        remark(d, "fight.turn.waits", who, after)
        self.put_after(d, who.id, after.id)

    def reorder(self, d: Decision, order: list[CharacterId]) -> None:
        before = list(d.fight.order)
        remark(d, "fight.turn.reordered")
        self.rearrange(d, order, give_way="acted" not in d.fight.marks)
        if d.fight.order == before:
            raise Refusal("fight.same-order")
