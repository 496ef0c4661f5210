"""An action in a system with no rule for hitting: the GM says what is rolled and what it does.

Its effects happen when there is no `roll`, or when the roll is at least `vs`.
"""

from collections.abc import Collection, Iterable, Mapping
from random import Random

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.numbers import is_whole
from edad.ledger.core.offers import Aim
from edad.ledger.core.parameters import CONDITION, DAMAGE, HEAL, NAME, Parameter, read_parameters
from edad.ledger.core.parts.fights import Intent, Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.expression import MOST_DICE, evaluate
from edad.ledger.dice.notation import parse
from edad.ledger.dice.rolling import Throw, rolled_amount
from edad.ledger.fights.riders import aimed_at, deal
from edad.ledger.fights.steps import declare, is_up, remark, resolve
from edad.ledger.refusal import Refusal

_EFFECTS = ("damage", "heal", "condition")
_ROLL = Parameter("rule.key.roll", "dice")
_VS = Parameter("rule.key.vs", "number", may_be_stat=True)
# Each key that holds dice, with the purpose of its roll, in the order of `--dice`.
_SLOTS = {"roll": "hit", "damage": "damage", "heal": "heal"}


def with_effects(aim: Aim, *own: Parameter) -> Signature:
    """`own` are the system's keys, which `read_action` leaves for it to check."""
    return Signature((*own, _ROLL, _VS, DAMAGE, HEAL, CONDITION, NAME), aim, "several")


def read_action(d: Decision, intent: Intent) -> Intent:
    """The intent with its verb and keys as they are stored."""
    system, actor, target = d.system, intent.actor, intent.target
    verb = system.fights.read_verb(system, intent.verb)
    keys = read_parameters(intent.keys, system.fights.signature(system, verb).parameters)
    for key in _SLOTS:
        if key in keys:
            keys[key] = check_dice(from_sheet(d, actor, keys[key]))
    if "vs" in keys:
        keys["vs"] = _marks(d, [target, *others(d)], keys["vs"])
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


def others(d: Decision) -> list[Character]:
    """The targets after the first, of the action being declared."""
    return [d.state.character(who) for who in d.riders.get("others", "").split(",") if who]


def _mark(d: Decision, target: Character | None, text: str) -> int:
    """What a roll must reach. A player's state has no NPC's stats, so 0 stands in there."""
    if target and not target.known:
        return 0
    mark = from_sheet(d, target, text)
    if target and mark == text and text[:1].isalpha():
        raise Refusal("action.no-such-stat", name=target.name, stat=text)
    return _VS.number(mark)


def _marks(d: Decision, targets: Iterable[Character | None], text: str) -> str:
    return ",".join(str(_mark(d, target, text)) for target in targets)


def from_sheet(d: Decision, character: Character | None, text: str) -> str:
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
        slots=slots_of(keys) if typing else None,
        public=("name", *public),
        secret=("vs",) if any(who and who.audience == GM for who in (target, *others(d))) else (),
    )


def within_reach(d: Decision, action: Action) -> list[Character]:
    """The targets that an action which has waited still has. Only healing reaches the fallen."""
    fit = (who for who in aimed_at(d, action) if not who.down or "heal" in action.keys)
    return [who for who in fit if d.fight.holds(who.id)]


def is_possible(d: Decision, action: Action) -> bool:
    """Whether an action that has waited still has its actor and a target."""
    return (not action.target or bool(within_reach(d, action))) and is_up(d.state, action.actor)


def sole(targets: list[Character]) -> Character | None:
    """Whom a roll is said to be against: nobody, if it serves for several."""
    return targets[0] if len(targets) == 1 else None


def roll_and_deal(d: Decision, action: Action, targets: list[Character]) -> None:
    """One roll of `damage` and one of `heal` serve for all the targets."""
    actor, keys = d.state.character(action.actor), action.keys
    damage, healing = (
        rolled_amount(d, key, keys[key], actor, action=action, against=sole(targets))
        if key in keys
        else None
        for key in ("damage", "heal")
    )
    deal(d, action, targets, damage=damage, healing=healing)


def _take_effect(d: Decision, action: Action, targets: list[Character]) -> None:
    keys, reached, lands = action.keys, targets, True
    if "roll" in keys:
        throw = Throw(d, "hit", keys["roll"], d.state.character(action.actor), action)
        reached = []
        if "vs" in keys:
            marks = dict(zip(action.targets or [""], keys["vs"].split(","), strict=True))
            aimed: list[Character | None] = [*targets] or [None]
            for who in aimed:
                mark = int(marks[who.id if who else ""])
                if throw.check("rule.check.difficulty", mark, rule=">=", who=who) and who:
                    reached.append(who)
        success = any(check.passed for check in throw.checks) if throw.checks else None
        throw.record(
            against=sole(targets), text=keys.get("name"), for_success=True, success=success
        )
        lands = bool(success) if targets else success is not False
    if lands:
        roll_and_deal(d, action, reached)


def perform(d: Decision, action: Action) -> None:
    """Makes an action's rolls, deals its effects and takes it off the stack."""
    _take_effect(d, action, aimed_at(d, action))
    resolve(d, action)


def complete(d: Decision, action: Action) -> None:
    """Performs an action that has waited, or loses it."""
    if possible := is_possible(d, action):
        actor, verb = d.state.character(action.actor), d.system.words.label("action", action.verb)
        remark(d, "fight.resolves", actor, words={"verb": verb})
        _take_effect(d, action, within_reach(d, action))
    resolve(d, action, lost=not possible)


def roll_saved(d: Decision, actor: Character, action: Action) -> None:
    """With no target, a `vs` that names a stat is left out, and the damage is rolled regardless."""
    keys, targets = dict(action.keys), aimed_at(d, action)
    keys |= {key: check_dice(from_sheet(d, actor, keys[key])) for key in _SLOTS if key in keys}
    if (vs := keys.pop("vs", None)) and (targets or is_whole(vs)):
        keys["vs"] = _marks(d, targets or [None], vs)
    _take_effect(d, action.model_copy(update={"keys": keys}), targets)
