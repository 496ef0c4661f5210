"""Named actions: one of the system's actions, saved on a sheet with its keys filled in."""

from edad.ledger.characters.events import ActionRemoved, ActionSaved
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, clean_name, exact_word, normalise, pick
from edad.ledger.core.parameters import by_id
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.saves import save_dice
from edad.ledger.fights.effects import check_dice, from_sheet
from edad.ledger.fights.named import exact_or_same
from edad.ledger.fights.riders import part_riders, plain_values, read_action_keys, riders_of
from edad.ledger.refusal import Refusal


def _verb(d: Decision, name: str, text: str | None) -> str:
    """With none given the name stands for it, where any word is an action or this one is."""
    system, rules = d.system, d.system.fights
    if text is not None:
        return rules.read_verb(system, clean_label(text))
    verb = exact_or_same(system, name)
    if rules.any_verb is None and verb not in rules.signatures:
        verbs = [system.words.name("action", id) for id in rules.signatures]
        raise Refusal("action.of-what-kind", name=name, verbs=verbs)
    return verb


def save_action(
    d: Decision, owner: Character, text: str, typed_verb: str | None, typed: dict[str, str]
) -> None:
    """What depends on the fight or on the target is checked when the action is played."""
    system, name = d.system, clean_name(text)
    if exact_word(name, system.words.labels("action", "pass")):
        raise Refusal("character.reserved-name", name=name)
    name = next((held for held in owner.actions if normalise(held) == normalise(name)), name)
    verb = _verb(d, name, typed_verb)
    signature = system.fights.signature(system, verb)
    declared = by_id(*signature.parameters, *riders_of(signature))
    keys = plain_values(read_action_keys(typed, signature), declared.values())
    part_riders(keys, signature)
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
