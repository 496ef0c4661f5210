"""Who may declare within a turn, and at what price."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import marked
from edad.ledger.refusal import Refusal

FREE, SIMPLE, COMPLEX = "free", "simple", "complex"


def reactivity(fight: Fight, who: CharacterId) -> Amount:
    return fight.fighters[who].resources.get("reactivity", 0)


def opening_queue(fight: Fight) -> tuple[CharacterId, ...]:
    """The queue as it stood when the head declared."""
    return marked(fight.marks, "turn")


def size(fight: Fight) -> int:
    """The N of this turn's prices, which is fixed once the head has declared."""
    return len(opening_queue(fight) if fight.stack else fight.order)


def is_in_front(fight: Fight, who: CharacterId) -> bool:
    """By the queue as it stood at the start of the turn: places 1 to half + 1, or to half."""
    queue = opening_queue(fight)
    return who in queue[: len(queue) // 2 + ("strict" not in fight.marks)]


def price(fight: Fight, who: CharacterId, cost: str) -> int:
    """What a reaction costs in reactivity."""
    return size(fight) * ((not is_in_front(fight, who)) + (cost == COMPLEX))


def can_pay_to_react(fight: Fight, who: CharacterId) -> bool:
    return price(fight, who, SIMPLE) <= reactivity(fight, who)


def declarations(fight: Fight) -> list[Action]:
    """The actions that count. The table always knows which ones are free."""
    return [action for action in fight.stack if action.keys.get("cost") != FREE]


def _places(fight: Fight) -> dict[CharacterId, int]:
    """The order of reactions, which a fall or a departure within the turn does not change."""
    began = opening_queue(fight) if fight.stack else ()
    return {who: place for place, who in enumerate(dict.fromkeys([*began, *fight.order]))}


def _reacted_behind(fight: Fight, places: dict[CharacterId, int], place: int) -> list[CharacterId]:
    # A newcomer who has reacted and is gone again stood at the end.
    reacted = (action.actor for action in declarations(fight) if action.reaction)
    return [who for who in reacted if places.get(who, len(places)) > place]


def may_still_react(fight: Fight) -> list[CharacterId]:
    """Those who have not declared, behind the last one who reacted."""
    places, actors = _places(fight), {action.actor for action in declarations(fight)}
    waiting = (who for who in fight.order if who not in actors)
    return [who for who in waiting if not _reacted_behind(fight, places, places[who])]


def check_turn(d: Decision, actor: Character, *, reaction: bool) -> None:
    fight = d.fight
    declared = declarations(fight)
    if any(action.actor == actor.id for action in declared):
        raise Refusal("edad.already-declared", name=actor.name)
    head = d.state.character(fight.order[0]).name
    if not reaction:
        if fight.stack:
            raise Refusal("edad.turn-declared", name=actor.name)
        if actor.id not in fight.may_act:
            raise Refusal("edad.not-head", name=actor.name, head=head)
        return
    if not fight.stack:
        raise Refusal("edad.head-first", head=head)
    places = _places(fight)
    later = _reacted_behind(fight, places, places[actor.id])
    behind = [d.state.character(who).name for who in later]
    d.require(not behind, "edad.out-of-order", name=actor.name, others=behind)


def check_price(d: Decision, actor: Character, cost: str) -> None:
    owed, held = price(d.fight, actor.id, cost), reactivity(d.fight, actor.id)
    d.require(owed <= held, "edad.cannot-pay", name=actor.name, price=owed, held=held)
