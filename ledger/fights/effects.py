"""An action in a system with no rule for hitting: the GM says what is rolled and what it does.

Its effects happen when there is no `roll`, or when the roll is at least `vs`.
"""

from collections.abc import Collection, Mapping
from random import Random

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.offers import Aim
from edad.ledger.core.parameters import CONDITION, DAMAGE, HEAL, NAME, Parameter, read_parameters
from edad.ledger.core.parts.fights import Intent, Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.expression import MOST_DICE, evaluate
from edad.ledger.dice.notation import parse
from edad.ledger.dice.rolling import Throw, rolled_amount
from edad.ledger.fights.steps import declare, is_up, remark, resolve
from edad.ledger.health.events import ConditionAdded
from edad.ledger.health.wounds import heal, wound
from edad.ledger.refusal import Refusal

_EFFECTS = ("damage", "heal", "condition")
_ROLL = Parameter("rule.key.roll", "dice")
_VS = Parameter("rule.key.vs", "number")
# Each key that holds dice, with the purpose of its roll, in the order of `--dice`.
_SLOTS = {"roll": "hit", "damage": "damage", "heal": "heal"}


def with_effects(aim: Aim, *own: Parameter) -> Signature:
    """`own` are the system's keys, which `read_action` leaves for it to check."""
    return Signature((*own, _ROLL, _VS, DAMAGE, HEAL, CONDITION, NAME), aim)


def read_action(d: Decision, intent: Intent) -> Intent:
    """The intent with its verb and keys as they are stored."""
    system, actor, target = d.system, intent.actor, intent.target
    verb = system.fights.read_verb(system, intent.verb)
    keys = read_parameters(intent.keys, system.fights.signature(system, verb).parameters)
    for key in _SLOTS:
        if key in keys:
            keys[key] = check_dice(_from_sheet(d, actor, keys[key]))
    if "vs" in keys:
        keys["vs"] = str(_VS.number(_from_sheet(d, target, keys["vs"])))
    if "name" in keys:
        keys["name"] = clean_label(keys["name"])
    if keys.keys() & _EFFECTS:
        if target is None:
            raise Refusal("fight.effect-needs-target")
        if "condition" in keys:
            keys["condition"] = system.sheets.read_condition(target, keys["condition"])
        if "roll" in keys and "vs" not in keys:
            d.warn("fight.roll-without-vs")
    if "vs" in keys and "roll" not in keys:
        d.warn("fight.vs-without-roll")
    return intent._replace(verb=verb, keys=keys)


def _from_sheet(d: Decision, character: Character | None, text: str) -> str:
    """The name of a stat stands for its value, as in `vs=armour`."""
    if character is None:
        return text
    stats = d.system.sheets.shown_stats(d.state, character)
    return (
        str(stats[key])
        if (key := exact_word(text, d.system.words.labels("stat", *stats)))
        else text
    )


class _Rehearsal:
    """A cup whose faces count for nothing."""

    def __init__(self) -> None:
        self._random, self._drawn = Random(0), 0

    def draw(self, low: int, high: int) -> tuple[int, int]:
        if self._drawn == MOST_DICE:
            raise Refusal("dice.too-many", most=MOST_DICE)
        self._drawn += 1
        return self._drawn - 1, self._random.randint(low, high)

    def drop(self, ordinal: int) -> None:
        pass


def check_dice(expression: str) -> str:
    """Refuses now what would fail when it is rolled, and hold up the fight then."""
    evaluate(parse(expression), _Rehearsal())
    return expression


def check_target(intent: Intent) -> None:
    """For the systems in which an action may wait, and is lost on a target that is down."""
    if intent.target and intent.target.down and "heal" not in intent.keys:
        raise Refusal("fight.target-down", name=intent.target.name)


def slots_of(keys: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(purpose, keys[key]) for key, purpose in _SLOTS.items() if key in keys]


def declare_action(
    d: Decision, intent: Intent, public: Collection[str] = (), *, typing: bool = True
) -> Action:
    """`public` are the system's keys that the table sees even for an NPC.

    Without `typing`, the faces typed for its slots have been kept already.
    """
    actor, verb, target, keys, reaction = intent
    return declare(
        d,
        actor,
        verb,
        target,
        keys,
        reaction=reaction,
        slots=slots_of(keys) if typing else (),
        public=("name", *public),
        secret=("vs",) if target and target.audience == GM else (),
    )


def is_possible(d: Decision, action: Action) -> bool:
    """Whether an action that has waited still has its actor and its target."""
    target = action.target
    reachable = (
        target is None
        or is_up(d.state, target)
        or (d.fight.holds(target) and "heal" in action.keys)
    )
    return reachable and is_up(d.state, action.actor)


def perform(d: Decision, action: Action) -> None:
    """Makes an action's rolls, deals its effects and takes it off the stack."""
    actor, keys = d.state.character(action.actor), action.keys
    target = d.state.character(action.target) if action.target else None
    lands = "roll" not in keys
    if "roll" in keys:
        throw = Throw(d, "hit", keys["roll"], actor, action)
        if "vs" in keys:
            lands = throw.check("rule.check.difficulty", int(keys["vs"]), rule=">=", who=target)
        throw.record(against=target, text=keys.get("name"), for_success=True)
    if lands and target:
        for purpose, effect in (("damage", wound), ("heal", heal)):
            if dice := keys.get(purpose):
                amount = rolled_amount(d, purpose, dice, actor, action=action, against=target)
                effect(d, target, amount)
        if condition := keys.get("condition"):
            rounds = int(keys["rounds"]) if "rounds" in keys else None
            added = ConditionAdded(who=target.id, condition=condition, rounds=rounds)
            d.emit(added, target.audience)
    resolve(d, action)


def complete(d: Decision, action: Action) -> None:
    """Performs an action that has waited, or loses it."""
    if not is_possible(d, action):
        resolve(d, action, lost=True)
        return
    actor, verb = d.state.character(action.actor), d.system.words.label("action", action.verb)
    remark(d, "fight.resolves", actor, words={"verb": verb})
    perform(d, action)
