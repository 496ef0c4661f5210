"""The turn: who declares, what it costs, and how the queue then moves."""

from decimal import Decimal

from edad.ledger.characters.state import Character
from edad.ledger.decision import Decision
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.fights.rules import Choice, FightRules, Intent
from edad.ledger.fights.state import Fight
from edad.ledger.fights.steps import (
    change_resource,
    declare,
    is_up,
    mark,
    opponents,
    set_turn,
    standing,
)
from edad.ledger.keys import read_keys
from edad.ledger.model import CharacterId
from edad.ledger.numbers import Amount
from edad.ledger.refusal import Refusal
from edad.ledger.state import State
from edad.ledger.systems.edad import sheet
from edad.ledger.systems.edad.actions import DEFENCES, Plan, attack_is_simple, plan, resolve_stack


def _reactivity(fight: Fight, who: CharacterId) -> Amount:
    return fight.fighters[who].resources.get("reactivity", 0)


def _marked_ids(fight: Fight, key: str) -> tuple[str, ...]:
    ids = fight.marks.get(key, ())
    return ids if isinstance(ids, tuple) else ()


def _is_in_front(fight: Fight, who: CharacterId) -> bool:
    """By the queue as it stood at the start of the turn: places 1 to half + 1."""
    queue = _marked_ids(fight, "turn")
    return who in queue[: len(queue) // 2 + 1]


def _price(fight: Fight, who: CharacterId, *, simple: bool) -> int:
    size = len(_marked_ids(fight, "turn"))
    return size * ((0 if _is_in_front(fight, who) else 1) + (0 if simple else 1))


def _has_declared(fight: Fight, who: CharacterId) -> bool:
    return any(action.actor == who for action in fight.stack)


def _declared_behind(fight: Fight, who: CharacterId) -> list[CharacterId]:
    behind = fight.order[fight.order.index(who) + 1 :]
    return [a.actor for a in fight.stack if a.reaction and a.actor in behind]


class Queue(FightRules):
    round_word = "edad.fight.turn"
    order_word = "edad.fight.queue"

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fighters = [d.state.character(who) for who in d.fight.present()]
        change_resource(d, "reactivity", {c.id: d.system.stat(c, "reactivity") for c in fighters})
        if order is None:
            scores = {c.id: self._initiative(d, c) for c in fighters if not c.down}
            order = sorted(scores, key=lambda who: scores[who], reverse=True)
        queue = [who for who in order if is_up(d.state, who)]
        set_turn(d, round=1, order=queue, may_act=queue[:1])

    def _initiative(self, d: Decision, character: Character) -> tuple[Amount, Amount]:
        attributes = () if d.fight.fighters[character.id].surprised else ("dex", "int")
        terms = terms_of(*((f"edad.stat.{key}", sheet.bonus(character, key)) for key in attributes))
        throw = Throw(d, "initiative", "1d20", character, terms=terms)
        throw.record()
        return throw.total, throw.total - throw.value

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        if not d.fight.fighters[newcomer.id].marks.get("left"):
            change_resource(d, "reactivity", {newcomer.id: d.system.stat(newcomer, "reactivity")})
        self.settle(d)

    def settle(self, d: Decision) -> None:
        fight = d.fight
        for who, fighter in fight.fighters.items():
            if not fighter.present:
                mark(d, who, {"left": True})
        queue = self._queue(d)
        set_turn(d, order=queue, may_act=[] if fight.stack else queue[:1])

    def _queue(self, d: Decision) -> list[CharacterId]:
        """Those who are down have left it; those who have joined or risen are at its end."""
        kept = [who for who in d.fight.order if is_up(d.state, who)]
        return [*kept, *(who for who in standing(d.state) if who not in kept)]

    def act(self, d: Decision, intent: Intent) -> None:
        actor = intent.actor
        if intent.reaction:
            self._check_may_react(d, actor)
        else:
            self._check_is_head(d, actor)
        d.require("asleep" not in actor.conditions, "edad.asleep", name=actor.name)
        self._declare(d, actor, plan(d, intent), reaction=intent.reaction)

    def pass_turn(self, d: Decision, who: Character) -> None:
        self._check_is_head(d, who)
        self._declare(d, who, Plan("pass", None, {}, simple=False), reaction=False)

    def _check_is_head(self, d: Decision, actor: Character) -> None:
        fight = d.fight
        if _has_declared(fight, actor.id):
            raise Refusal("edad.already-declared", name=actor.name)
        if fight.stack:
            raise Refusal("edad.turn-declared", name=actor.name)
        if actor.id not in fight.may_act:
            head = d.state.character(fight.order[0]).name
            raise Refusal("edad.not-head", name=actor.name, head=head)

    def _check_may_react(self, d: Decision, actor: Character) -> None:
        fight = d.fight
        if not fight.stack:
            raise Refusal("edad.head-first", head=d.state.character(fight.order[0]).name)
        if _has_declared(fight, actor.id):
            raise Refusal("edad.already-declared", name=actor.name)
        behind = [d.state.character(who).name for who in _declared_behind(fight, actor.id)]
        d.require(not behind, "edad.out-of-order", name=actor.name, others=behind)

    def _declare(self, d: Decision, actor: Character, planned: Plan, *, reaction: bool) -> None:
        fight = d.fight
        price: Amount = 0
        if reaction:
            price, held = (
                _price(fight, actor.id, simple=planned.simple),
                _reactivity(fight, actor.id),
            )
            d.require(price <= held, "edad.cannot-pay", name=actor.name, price=price, held=held)
            price = min(price, held)
        else:
            mark(d, None, {"turn": tuple(fight.order)})
            if fight.fighters[actor.id].surprised:
                mark(d, actor.id, {"alert": True})
        keys = {**planned.keys, "cost": "simple" if planned.simple else "complex"}
        public = ("name", "cost")
        verb, target, slots = planned.verb, planned.target, planned.slots
        declare(d, actor, verb, target, keys, reaction=reaction, slots=slots, public=public)
        change_resource(d, "reactivity", {actor.id: -price})
        set_turn(d, may_act=[])

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fight = d.fight
        if not (declared := list(fight.stack)):
            raise Refusal("edad.head-first", head=d.state.character(fight.order[0]).name)
        resolve_stack(d)
        queue = self._queue(d)
        gains: dict[CharacterId, Amount] = {}
        for action in declared:
            if action.actor not in queue:
                continue
            simple = action.keys["cost"] == "simple"
            by_half = _is_in_front(fight, action.actor) if action.reaction else simple
            place = queue.index(action.actor) + len(queue) // 2 if by_half else len(queue)
            queue.remove(action.actor)
            queue.insert(place, action.actor)
            for who in queue[place + 1 :]:
                gain = Decimal(sheet.attribute(d.state.character(who), "int")) / 10
                gains[who] = gains.get(who, 0) + gain
        change_resource(d, "reactivity", gains)
        set_turn(d, round=fight.round + 1, order=queue, may_act=queue[:1])

    def choices(self, state: State, fight: Fight) -> list[Choice]:
        found: list[Choice] = []
        for character in map(state.character, fight.order if fight.stack else fight.may_act):
            if character.known and "asleep" not in character.conditions:
                found += self._own_choices(state, fight, character)
        if fight.stack:
            return [*found, Choice("next")]
        return [*found, *(Choice("pass", who) for who in fight.may_act)]

    def _own_choices(self, state: State, fight: Fight, character: Character) -> list[Choice]:
        who, foes = character.id, tuple(opponents(state, character.id))
        if not fight.stack:
            attacks = [Choice("act", who, "attack", foes)] if foes else []
            return [*attacks, Choice("act", who, "cast", foes)]
        if _has_declared(fight, who) or _declared_behind(fight, who):
            return []

        def affords(*, simple: bool) -> bool:
            return _price(fight, who, simple=simple) <= _reactivity(fight, who)

        found = []
        fighter = fight.fighters[who]
        attacked = any(a.verb == "attack" and a.target == who for a in fight.stack)
        if (
            attacked
            and affords(simple=True)
            and (not fighter.surprised or "alert" in fighter.marks)
        ):
            armed = bool(sheet.sound_items(character, "weapon"))
            found += [Choice("react", who, verb) for verb in DEFENCES if armed or verb == "dodge"]
        if foes and affords(simple=attack_is_simple(character)):
            found.append(Choice("react", who, "attack", foes))
        return found

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        return {"reactivity": _reactivity(fight, who.id) if who.known else None}
