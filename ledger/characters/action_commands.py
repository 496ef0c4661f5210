"""Named actions: one of the system's actions, saved on a sheet with its keys filled in."""

from contextlib import suppress

from edad.ledger.characters.events import ActionRemoved, ActionSaved
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import (
    candidates,
    clean_label,
    clean_name,
    exact_word,
    first_spelling,
    pick,
    spelled,
)
from edad.ledger.core.parameters import by_id, labels_of
from edad.ledger.core.parts.fights import Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.notation import check_dice
from edad.ledger.dice.saves import save_dice
from edad.ledger.fights.effects import from_sheet
from edad.ledger.fights.named import verb_id
from edad.ledger.fights.riders import part_riders, plain_values, read_action_keys, riders_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

# The keys that neither roll, deal nor spend anything.
_IDLE = {"name", "vs", "targets"}


def _verb(d: Decision, name: str, text: str | None) -> str:
    """With none given the name stands for it, where any word is an action or this one is."""
    system, rules = d.system, d.system.fights
    if text is not None:
        return rules.read_verb(system, clean_label(text))
    verb = verb_id(system, name)
    if rules.any_verb is None and verb not in rules.signatures:
        verbs = [system.words.name("action", id) for id in rules.signatures]
        raise Refusal("action.of-what-kind", name=name, verbs=verbs)
    return verb


def _verb_and_switches(d: Decision, name: str, text: str | None) -> tuple[str, dict[str, str]]:
    """`cast half` as the action `cast` with `half=yes`."""
    system, words = d.system, (text or "").split()
    for length in range(len(words)):
        with suppress(Refusal):
            verb = _verb(d, name, " ".join(words[:length]) or None)
            switches = _switches(system.fights.signature(system, verb), words[length:])
            if switches and not _stray(d, words[:length]):
                return verb, switches
    if stray := _stray(d, words):
        raise Refusal("action.stray-words", words=" ".join(stray), example=_example(d))
    return _verb(d, name, text), {}


def _stray(d: Decision, words: list[str]) -> list[str]:
    """The words that cannot be part of an action's name, such as dice with no key."""
    own = d.system.fights.verb_labels(d.system)
    if not words or candidates(" ".join(words), spelled(own)):
        return []
    if exact_word(words[0], own):
        return words[1:]
    return words if any(map(str.isdigit, "".join(words))) else []


def _switches(signature: Signature, words: list[str]) -> dict[str, str]:
    """Nothing, unless all the words spell keys that are yes or no."""
    keys = (*signature.parameters, *riders_of(signature))
    labels = labels_of(key for key in keys if key.kind == "yes-no")
    found, begun = {}, ""
    for word in words:
        begun = f"{begun} {word}".strip()
        if id := exact_word(begun, labels):
            found[id], begun = "yes", ""
    return {} if begun else found


def _example(d: Decision) -> Message:
    return Message(d.system.words.label("example", "action"))


def save_action(
    d: Decision, owner: Character, text: str, typed_verb: str | None, typed: dict[str, str]
) -> None:
    """What depends on the fight or on the target is checked when the action is played."""
    system, name = d.system, clean_name(text)
    if exact_word(name, system.words.labels("action", "pass")):
        raise Refusal("character.reserved-name", name=name)
    name = first_spelling(name, owner.actions)
    verb, switches = _verb_and_switches(d, name, typed_verb)
    signature = system.fights.signature(system, verb)
    declared = by_id(*signature.parameters, *riders_of(signature))
    keys = plain_values(switches | read_action_keys(typed, signature), declared.values())
    own, _ = part_riders(keys, signature)
    system.fights.check_saved(d, owner, own)
    if system.fights.any_verb and keys.keys() <= _IDLE:
        raise Refusal("action.does-nothing", name=name, example=_example(d))
    if "roll" in keys and "vs" not in keys and keys.keys() & {"damage", "heal", "condition"}:
        d.warn("action.roll-needs-vs", example=_example(d))
    if "with" in keys and not candidates(keys["with"], system.items.spellings(owner)):
        d.warn("action.not-on-sheet", name=owner.name, item=keys["with"])
    for id, value in keys.items():
        if declared[id].kind == "dice":
            check_dice(from_sheet(d, owner, value) if system.fights.any_verb else value)
    if "save" in keys:
        save_dice(d, owner, Action(entry="", actor=owner.id, verb=verb, keys=keys))
    d.emit(ActionSaved(who=owner.id, name=name, verb=verb, keys=keys), owner.audience)


class AddAction(Command):
    """One that is saved again under the same name is replaced."""

    stored_as = "action.add.v1"
    who: str
    name: str
    verb: str | None = None
    keys: dict[str, str] = {}

    def decide(self, d: Decision) -> None:
        for character in d.sheets(self.who):
            save_action(d, character, self.name, self.verb, self.keys)


class RemoveAction(Command):
    stored_as = "action.remove.v1"
    who: str
    name: str

    def decide(self, d: Decision) -> None:
        for character in d.sheets(self.who):
            name = pick("action", self.name, ((held, held) for held in character.actions))
            d.emit(ActionRemoved(who=character.id, name=name), character.audience)
