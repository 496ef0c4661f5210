"""A round, group by group. Points come back at the end of one's own turn, not at its start."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import Choice, Intent
from edad.ledger.core.keys import read_keys
from edad.ledger.core.model import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.core.system import load_system
from edad.ledger.fights import pools
from edad.ledger.fights.effects import check_target, declare_action, perform, read_action
from edad.ledger.fights.single import SingleFile, note_acted
from edad.ledger.fights.steps import mark, opponents, standing
from edad.ledger.fights.turns import Seat, seats
from edad.ledger.messages import Joined, Message
from edad.ledger.systems.groups import waiting
from edad.ledger.systems.groups.order import as_stated, by_agility, place_of
from edad.ledger.systems.groups.waiting import POINTS

_POOLS = (*POINTS, "energy")
_VERBS = ("instant", "move", "cast", "defend")


def _played_instant(fight: Fight, who: CharacterId) -> bool:
    return fight.fighters[who].marks.get("instant") == fight.round


class Rounds(SingleFile):
    stack_word = "groups.fight.waiting"
    hint = "groups.hint"

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        self.open(d, by_agility(d) if order is None else as_stated(d, order))
        self.settle(d)

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fight, who = d.fight, newcomer.id
        if who in seats(fight) and all(who != other for other, _ in fight.former_sides):
            self.settle(d)
        else:
            self.place(d, who, place_of(d, who))

    def settle(self, d: Decision) -> None:
        pools.follow_sheets(d, {pool: pool for pool in _POOLS})
        waiting.drop_those_of_the_fallen(d)
        super().settle(d)

    def reorder(self, d: Decision, order: list[CharacterId]) -> None:
        super().reorder(d, as_stated(d, order))

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        side = d.fight.fighters[who.id].side
        together = side == d.fight.fighters[after.id].side
        d.require(together, "groups.wait-in-group", name=who.name, side=side)
        super().wait(d, who, after)

    def turn_began(self, d: Decision, seat: Seat) -> None:
        super().turn_began(d, seat)
        if waiting.resume(d, seat):
            note_acted(d)
            self.settle(d)

    def turn_ended(self, d: Decision, seat: Seat) -> None:
        pools.refill(d, seat, POINTS)

    def act(self, d: Decision, intent: Intent) -> None:
        actor = intent.actor
        if not intent.reaction:
            self.check_turn(d, actor)
        intent = read_action(d, intent, _VERBS, d.system.words.labels("key", *_POOLS))
        check_target(intent)
        points = pools.read_prices(intent.keys, POINTS)
        energy = pools.read_prices(intent.keys, ["energy"])
        pools.require_enough(d, actor, energy, "groups.no-energy")
        if intent.verb == "instant":
            d.require(not _played_instant(d.fight, actor.id), "groups.one-instant", name=actor.name)
            mark(d, actor.id, {"instant": d.fight.round})
        if at_once := intent.reaction or intent.verb == "instant":
            pools.require_enough(d, actor, points, "groups.cannot-wait")
        else:
            points = waiting.require_stock(d, actor, points)
        if not intent.reaction:
            note_acted(d)
        action = declare_action(d, intent)
        pools.pay(d, actor.id, energy)
        if (debt := pools.pay(d, actor.id, points)) and not at_once:
            waiting.put_off(d, action, debt)
        else:
            perform(d, action)

    def choices(self, state: State, fight: Fight) -> list[Choice]:
        """Each is offered at the smallest price."""
        found: list[Choice] = []

        def offer(choice: Choice, pool: str) -> None:
            who = choice.who or ""
            if state.character(who).known and pools.left(fight, who, pool):
                choice.keys[pool] = "1"
                found.append(choice)

        for who in fight.may_act:
            foes = tuple(opponents(state, who))
            offer(Choice("act", who, "attack", foes), "rapidity")
            offer(Choice("act", who, "move"), "velocity")
            offer(Choice("act", who, "cast", foes), "celerity")
            if not _played_instant(fight, who):
                offer(Choice("act", who, "instant", foes), "energy")
            found.append(Choice("pass", who))
        for who in standing(state):
            if who not in fight.may_act:
                offer(Choice("react", who, "defend"), "rapidity")
                if not _played_instant(fight, who):
                    offer(Choice("react", who, "instant", tuple(opponents(state, who))), "energy")
        return [*found, Choice("next")] if fight.may_act else []

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        return pools.shown(fight, who, _POOLS)

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who is None:
            return []
        name = load_system(state.system).words.name
        notes = [Message("groups.instant-played")] if _played_instant(fight, who.id) else []
        for action in fight.stack:
            if action.actor == who.id and (debt := waiting.owed(fight, action)):
                points = [Joined([name("resource", pool), n]) for pool, n in debt.items()]
                notes.append(Message("groups.owes", verb=name("action", action.verb), debt=points))
        return notes
