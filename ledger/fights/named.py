"""From an action as it is typed, by a name on the sheet or by the system's own word, to the rules.

A system sees one of its own actions, aimed at the first target. The rest goes in `Decision.riders`.
"""

from collections.abc import Iterable, Mapping, Sequence

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import (
    by_later_word,
    candidates,
    exact_word,
    nearest,
    normalise,
    only,
    spelled,
    unknown,
)
from edad.ledger.core.offers import Aim
from edad.ledger.core.parameters import DAMAGE, HEAL, NAME, Parameter
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.characters import Character, NamedAction
from edad.ledger.core.state.fights import Action
from edad.ledger.core.system import System
from edad.ledger.dice.saves import save_dice
from edad.ledger.fights.events import ActionUsed
from edad.ledger.fights.riders import part_riders, plain_values, read_action_keys, riders_of
from edad.ledger.fights.steps import aimed_at
from edad.ledger.refusal import Refusal


def saved_as(system: System, actor: Character, text: str) -> str | None:
    """The named action that a word means. It may take the place of one of the system's own."""
    if not actor.actions:
        return None
    rules, names = system.fights, [(name, name) for name in actor.actions]
    fits = candidates(text, names)
    if fits and normalise(fits[0][0]) == normalise(text):
        return fits[0][1]
    labels = rules.verb_labels(system)
    if verbs := {id for _, id in candidates(text, spelled(labels))}:
        return next((name for name in actor.actions if {exact_word(name, labels)} == verbs), None)
    fits = fits or by_later_word(text, names)
    if not fits and rules.any_verb is None and nearest(text, actor.actions):
        raise unknown("action", text, actor.actions)
    return only("action", text, fits) if fits else None


def spelled_out(
    system: System, actor: Character, text: str, typed: Mapping[str, str]
) -> tuple[str | None, str, dict[str, str]]:
    """The name on the sheet if it is one, the system's verb, and all the keys by their ids."""
    rules = system.fights
    if (name := saved_as(system, actor, text)) is None:
        return None, text, read_action_keys(typed, rules.signature(system, text))
    saved = actor.actions[name]
    keys = saved.keys | read_action_keys(typed, rules.signature(system, saved.verb))
    # A key that is typed blank is dropped, and a save takes its terms with it.
    dropped = ("dc", "half") if keys.get("save") == "" else ()
    return name, saved.verb, {k: v for k, v in keys.items() if v and k not in dropped}


def with_defaults(parameters: Iterable[Parameter], saved: Mapping[str, str]) -> list[Parameter]:
    """The keys of a named action. A price that is saved is not a player's to change."""
    return [
        p._replace(default=saved[p.id], for_players=p.for_players and not p.is_price)
        if p.id in saved
        else p
        for p in parameters
    ]


def parameters_of(d: Decision, actor: Character, text: str) -> list[Parameter]:
    system = d.system
    _, verb, saved = spelled_out(system, actor, text, {})
    riders = riders_of(system.fights.signature(system, verb))
    return with_defaults([*system.fights.parameters(d, actor, verb), *riders], saved)


def is_for_several(keys: Mapping[str, str]) -> bool:
    """Whether an action is meant for several at once, and does not merely allow it."""
    return keys["targets"] != "1" if "targets" in keys else "save" in keys


def heals(verb: str, keys: Mapping[str, str]) -> bool:
    return HEAL.id in (verb, *keys) and DAMAGE.id not in keys


def aim_of(system: System, saved: NamedAction) -> Aim:
    signature = system.fights.signature(system, saved.verb)
    if signature.hits == "several" and is_for_several(saved.keys):
        return "several"
    has_effect = saved.keys.keys() & {"damage", "heal", "condition", "save"}
    return "one" if has_effect and signature.hits != "none" else signature.aim


def for_the_rules(d: Decision, typed: Intent, others: Sequence[Character] = ()) -> Intent:
    """The intent that the system is given. It leaves the riders on the decision."""
    system, actor = d.system, typed.actor
    name, verb, keys = spelled_out(system, actor, typed.verb, typed.keys)
    signature = system.fights.signature(system, verb)
    own, riders = part_riders(keys, signature)
    if others:
        if signature.hits != "several" and not signature.covers:
            shown = system.words.name("action", name or system.fights.read_verb(system, verb))
            raise Refusal("action.one-target", action=shown)
        riders["others"] = ",".join(other.id for other in others)
    if most := int(riders.pop("targets", 0)):
        d.require(len(others) < most, "action.too-many-targets", most=most)
    if typed.target is None and riders.keys() & {"save", "condition"} and d.state.open_fight:
        raise Refusal("fight.effect-needs-target")
    if name and system.fights.read_verb(system, verb) != verb_id(system, name):
        (own if NAME in signature.parameters else riders).setdefault("name", name)
    d.riders = riders
    return typed._replace(verb=verb, keys=own)


def verb_id(system: System, word: str) -> str:
    """The id of the system's action that a word spells in full, or else the word."""
    return exact_word(word, system.fights.verb_labels(system)) or word


def preview(d: Decision, typed: Intent) -> Preview:
    """As `FightRules.preview`, for any action that can be typed. The save's dice come last."""
    intent = for_the_rules(d, typed)
    price, slots = d.system.fights.preview(d, intent)
    if "save" in d.riders and (target := intent.target) and target.known:
        action = Action(entry="", actor=intent.actor.id, verb=intent.verb, keys=d.riders)
        slots = [*slots, ("save", save_dice(d, target, action))]
    return Preview(price, slots)


def play(d: Decision, typed: Intent, others: Sequence[Character]) -> None:
    rules, intent = d.system.fights, for_the_rules(d, typed, others)
    for other in others:
        # Each target must be one that the action could have alone.
        rules.preview(Decision.rehearsal(d.state, d.command), intent._replace(target=other))
    rules.act(d, intent)


def roll_saved(d: Decision, typed: Intent, others: Sequence[Character]) -> None:
    """A named action outside a fight, whose `verb` is its name in full."""
    system, (actor, verb, target, keys, _) = d.system, for_the_rules(d, typed, others)
    keys = plain_values(keys, system.fights.signature(system, verb).parameters) | d.riders
    first = target.id if target else None
    action = Action(entry="", actor=actor.id, verb=verb, target=first, keys=keys)
    for saver in aimed_at(d, action) if "save" in keys else ():
        save_dice(d, saver, action)
    d.emit(ActionUsed(who=actor.id, name=typed.verb, targets=tuple(action.targets)))
    system.fights.roll_saved(d, actor, action)
