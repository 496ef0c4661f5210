"""Riders: the keys that any system's action may carry, which the system itself does not read.

They give it more targets, a save, or a condition with its length. `declare` stores them with the
action, and they take effect when the system calls `deal`.
"""

from collections.abc import Iterable, Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes
from edad.ledger.core.names import candidates, clean_label, exact_word, spelled
from edad.ledger.core.parameters import (
    CONDITION,
    HEAL,
    ROUNDS,
    Parameter,
    by_id,
    labels_of,
    read_parameters,
)
from edad.ledger.core.parts.fights import Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import rolled_amount
from edad.ledger.dice.saves import make_save
from edad.ledger.fights.conditions import afflict
from edad.ledger.fights.steps import sole
from edad.ledger.health.wounds import give_temp_hp, heal, wound
from edad.ledger.refusal import Refusal

_DC = Parameter("rule.key.dc", "number")
_SAVING = (Parameter("rule.key.save", "text"), _DC, Parameter("rule.key.half", "yes-no"))
_TEMP = Parameter("rule.key.temp", "yes-no")
_TARGETS = Parameter("rule.key.targets", "number", least=1)
# Each of these means nothing without another.
_NEEDS = {"rounds": "condition", "dc": "save", "half": "save", "temp": "heal"}


def riders_of(signature: Signature) -> list[Parameter]:
    """Those that an action takes, less any that is already one of its own keys."""
    if signature.hits == "none":
        return []
    own = by_id(*signature.parameters)
    shared = [CONDITION, ROUNDS, *_SAVING]
    shared += [_TEMP] if HEAL.id in own else []
    shared += [_TARGETS] if signature.hits == "several" else []
    return [parameter for parameter in shared if parameter.id not in own]


def read_action_keys(typed: Mapping[str, str], signature: Signature) -> dict[str, str]:
    """By their ids. A beginning is one of the action's own keys first: `d=` is not `dc=`."""
    if not typed or typed.keys() <= labels_of(signature.parameters).keys():
        return dict(typed)
    riders, own = riders_of(signature), spelled(labels_of(signature.parameters))
    whole = {}
    for key, value in typed.items():
        fits = [] if exact_word(key, labels_of(riders)) else candidates(key, own)
        id = fits[0][1] if len(fits) == 1 else key
        if id in whole:
            raise Refusal("input.key-twice", key=id)
        whole[id] = value
    return read_parameters(whole, (*signature.parameters, *riders))


def plain_values(keys: Mapping[str, str], parameters: Iterable[Parameter]) -> dict[str, str]:
    """Those of `keys` that are these parameters, checked. A switch that is off is left out."""
    declared, plain = by_id(*parameters), dict[str, str]()
    for id, text in keys.items():
        if (parameter := declared.get(id)) is None:
            continue
        if parameter.kind == "yes-no":
            plain |= {id: "yes"} if is_yes(text, id) else {}
        elif parameter.kind == "number" and not parameter.may_be_stat:
            plain[id] = str(parameter.number(text.rstrip(" %")))
        else:
            plain[id] = clean_label(text)
    return plain


def part_riders(
    keys: Mapping[str, str], signature: Signature
) -> tuple[dict[str, str], dict[str, str]]:
    """The keys that the system reads, and the riders."""
    if not keys:
        return {}, {}
    # Beside a save, `dc` is the save's even where the action has one of its own.
    declared = by_id(*riders_of(signature), *([_DC] if "save" in keys else []))
    riders = plain_values(keys, declared.values())
    for id, needed in _NEEDS.items():
        if id in riders and needed not in keys:
            raise Refusal(f"action.needs.{needed}")
    return {id: value for id, value in keys.items() if id not in declared}, riders


def deal(
    d: Decision,
    action: Action,
    targets: Iterable[Character],
    *,
    damage: int | None = None,
    healing: int | None = None,
) -> None:
    """What an action does to those whom it has reached, once its amounts are rolled."""
    keys = action.keys
    for target in targets:
        if "save" in keys and make_save(d, target, action).success:
            if damage is not None and "half" in keys:
                wound(d, target, damage // 2)
            continue
        if damage is not None:
            wound(d, target, damage)
        if healing is not None:
            (give_temp_hp if "temp" in keys else heal)(d, target, healing)
        if "condition" in keys:
            afflict(d, target, keys["condition"], int(keys["rounds"]) if "rounds" in keys else None)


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
