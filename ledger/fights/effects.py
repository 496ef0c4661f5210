"""An action in a system with no rule for hitting: the GM says what is rolled and what it does.

Its effects happen when there is no `roll`, or when the roll is at least `vs`.
"""

from collections.abc import Collection, Iterable, Mapping

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.numbers import is_whole
from edad.ledger.core.offers import Aim
from edad.ledger.core.parameters import CONDITION, DAMAGE, HEAL, NAME, Parameter, read_parameters
from edad.ledger.core.parts.fights import Intent, Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.notation import check_dice
from edad.ledger.dice.rolling import Throw
from edad.ledger.fights.riders import roll_and_deal
from edad.ledger.fights.steps import (
    aimed_at,
    declare,
    is_possible,
    other_targets,
    remark,
    resolve,
    sole,
    within_reach,
)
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
        keys["vs"] = _thresholds(d, [target, *other_targets(d)], keys["vs"])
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


def _threshold(d: Decision, target: Character | None, text: str) -> int:
    """What a roll must reach. A player's state has no NPC's stats, so 0 stands in there."""
    if target and not target.known:
        return 0
    value = from_sheet(d, target, text)
    if target and value == text and text[:1].isalpha():
        raise Refusal("action.no-such-stat", name=target.name, stat=text)
    return _VS.number(value)


def _thresholds(d: Decision, targets: Iterable[Character | None], text: str) -> str:
    return ",".join(str(_threshold(d, target, text)) for target in targets)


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


def slots_of(keys: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(purpose, keys[key]) for key, purpose in _SLOTS.items() if key in keys]


def declare_action(
    d: Decision, intent: Intent, public: Collection[str] = (), *, faces_kept: bool = False
) -> Action:
    """`public` are the system's keys that the table sees even for an NPC.

    `faces_kept` says that the caller has called `keep_faces` itself.
    """
    actor, verb, target, keys, reaction = intent
    return declare(
        d,
        actor,
        verb,
        target,
        keys,
        reaction=reaction,
        slots=None if faces_kept else slots_of(keys),
        public=("name", *public),
        secret=("vs",)
        if any(who and who.audience == GM for who in (target, *other_targets(d)))
        else (),
    )


def _take_effect(d: Decision, action: Action, targets: list[Character]) -> None:
    keys, reached, lands = action.keys, targets, True
    if "roll" in keys:
        throw = Throw(d, "hit", keys["roll"], d.state.character(action.actor), action)
        reached = []
        if "vs" in keys:
            thresholds = dict(zip(action.targets or [""], keys["vs"].split(","), strict=True))
            aimed: list[Character | None] = [*targets] or [None]
            for who in aimed:
                least = int(thresholds[who.id if who else ""])
                if throw.check("rule.check.difficulty", least, rule=">=", who=who) and who:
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
        keys["vs"] = _thresholds(d, targets or [None], vs)
    _take_effect(d, action.model_copy(update={"keys": keys}), targets)
