"""The queue: how it forms, who is at its head, and how it moves once the stack has resolved."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import ClassVar

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import WITH, Parameter
from edad.ledger.core.parts.fights import FightRules, Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.core.system import System, load_system
from edad.ledger.fights.conditions import count_turn
from edad.ledger.fights.steps import change_resource, is_up, mark, marked, set_turn, standing
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad import actions, choices, skills, turn
from edad.ledger.systems.edad.attacks import unloaded
from edad.ledger.systems.edad.catalogue import catalogue_of
from edad.ledger.systems.edad.guards import GUARDS, is_surprised
from edad.ledger.systems.edad.initiative import first_order, first_reactivity
from edad.ledger.systems.edad.plans import Plan, stated_cost
from edad.ledger.systems.edad.purchases import read_skill
from edad.ledger.systems.edad.readying import donning
from edad.ledger.systems.edad.saved_rolls import roll_saved
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.stack import resolve_stack


class Queue(FightRules):
    round_word = "edad.fight.turn"
    order_word = "edad.fight.queue"
    critical_rule = "edad.blow.critical"
    reacts_in_order = True
    declares_a_pass = True
    guards = GUARDS
    rolls_guards = True
    readying = ("reload",)
    round_is_one_action = True
    signatures = actions.SIGNATURES
    leading_keys: ClassVar[Mapping[str, Parameter | None]] = {
        "test": skills.SKILL,
        # Even where the word could name a fighter, as "arc" does an archer.
        **dict.fromkeys(("draw", "don", "reload"), WITH),
        # It drops its item, so a stray word would go unnoticed.
        "dodge": None,
    }

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fighters = [d.state.character(who) for who in d.fight.present()]
        change_resource(d, "reactivity", {c.id: first_reactivity(d, c) for c in fighters})
        queue = [who for who in order or first_order(d, fighters) if is_up(d.state, who)]
        set_turn(d, round=1, order=queue, may_act=queue[:1])

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        if not d.fight.fighters[newcomer.id].marks.get("left"):
            change_resource(d, "reactivity", {newcomer.id: first_reactivity(d, newcomer)})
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
        up = standing(d.state)
        return list(dict.fromkeys([*(who for who in d.fight.order if who in up), *up]))

    def act(self, d: Decision, intent: Intent) -> None:
        plan = actions.check(d, actions.read_intent(d, intent))
        actions.put_on_stack(d, intent.actor, plan, reaction=intent.reaction)

    def check_saved(self, d: Decision, owner: Character, keys: dict[str, str]) -> None:
        stated_cost(dict(keys), turn.COMPLEX)
        if "skill" in keys:
            read_skill(catalogue_of(d.state), keys["skill"])

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        roll_saved(d, actor, action)

    def has_begun(self, fight: Fight, who: CharacterId) -> bool:
        """Only a turn at the head of the queue counts."""
        return who in (turn.opening_queue(fight) if fight.stack else fight.order)[:1]

    def can_pay_to_react(self, fight: Fight, who: CharacterId) -> bool:
        return turn.can_pay_to_react(fight, who)

    def delays(self, fight: Fight, who: CharacterId) -> bool:
        return any(action.actor == who for action in turn.declarations(fight))

    def pass_turn(self, d: Decision, who: Character) -> None:
        turn.check_turn(d, who, reaction=False)
        actions.put_on_stack(d, who, Plan("pass", turn.COMPLEX), reaction=False)

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fight = d.fight
        if not fight.stack:
            raise Refusal("edad.head-first", head=d.state.character(fight.order[0]).name)
        declared = turn.declarations(fight)
        resolve_stack(d)
        count_turn(d, *(action.actor for action in declared if not action.reaction))
        queue = self._queue(d)
        gains: dict[CharacterId, Amount] = {}
        for action in declared:
            if action.actor not in queue:
                continue
            simple = action.keys["cost"] == turn.SIMPLE
            by_half = turn.is_in_front(fight, action.actor) if action.reaction else simple
            place = queue.index(action.actor) + len(queue) // 2 if by_half else len(queue)
            queue.remove(action.actor)
            queue.insert(place, action.actor)
            for who in queue[place + 1 :]:
                gain = Decimal(d.system.sheets.stat(d.state.character(who), "int")) / 10
                gains[who] = gains.get(who, 0) + gain
        change_resource(d, "reactivity", gains)
        set_turn(d, round=fight.round + 1, order=queue, may_act=queue[:1])

    def preview(self, d: Decision, intent: Intent) -> Preview:
        return actions.preview(d, intent)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        return choices.suggestions(d)

    def options(
        self, d: Decision, actor: Character, verb: str, key: str
    ) -> list[tuple[str, object]]:
        if key == "skill":
            return [*d.system.trials.subjects(d.state, actor)]
        fight = d.state.open_fight
        own = fight if fight and fight.holds(actor.id) else None
        items = choices.items_for(own, Sheet(d.state, actor), verb)
        return [(item, d.system.words.name("item", item)) for item in items]

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        return {"reactivity": turn.reactivity(fight, who.id) if who.known else None}

    def key_names(self, system: System, action: Action) -> list[object]:
        keys = dict(action.keys)
        cost = keys.pop("cost", None)
        names: list[object] = (
            [system.words.name("skill", keys.pop("skill"))] if "skill" in keys else []
        )
        names += super().key_names(system, action.model_copy(update={"keys": keys}))
        return [*names, Message(f"edad.cost.{cost}")] if cost and action.verb != "pass" else names

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who is None or who.down:
            return []
        fighter, name = fight.fighters[who.id], load_system(state.system).words.name
        notes = [Message(f"edad.note.{key}") for key in ("rage", "winded") if key in fighter.marks]
        if fighter.surprised and is_surprised(fight, Sheet(state, who)):
            notes.append(Message("word.surprised"))
        if feinted := marked(fighter.marks, "feinted"):
            names = [state.character(other).name for other in feinted]
            notes.append(Message("edad.note.feinted", names=names))
        for item in who.items:
            if unloaded(item) in fighter.marks:
                notes.append(Message("edad.note.unloaded", item=name("item", item)))
            if donning(item) in fighter.marks:
                notes.append(Message("edad.note.donning", item=name("item", item)))
        return notes
