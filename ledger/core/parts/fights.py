"""What a rule system must say about its fights."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from edad.ledger.core.names import candidates, exact_word, pick_word, spelled
from edad.ledger.core.parameters import WITH, Parameter
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision
    from edad.ledger.core.names import CharacterId
    from edad.ledger.core.numbers import Amount
    from edad.ledger.core.offers import Aim, Offer, Price
    from edad.ledger.core.parameters import Options
    from edad.ledger.core.state.campaign import State
    from edad.ledger.core.state.characters import Character
    from edad.ledger.core.state.fights import Action, Fight
    from edad.ledger.core.system import System

Hits = Literal["none", "one", "several"]
# The keys that read best first or last beside an action.
_KEY_RANKS = {"roll": -2, "vs": -1, "cost": 1}


class Intent(NamedTuple):
    """An action as it was typed. Its actor is up, and its target is in the fight."""

    actor: Character
    verb: str
    target: Character | None
    keys: dict[str, str]
    reaction: bool


class Signature(NamedTuple):
    """The keys that an action takes, and whether it is aimed at someone."""

    parameters: tuple[Parameter, ...] = ()
    aim: Aim = "none"
    # On how many its effects may land. One that lands on any takes riders, and calls `deal`.
    hits: Hits = "none"
    # Whether it may name several though it deals nothing, as a defence of several does.
    covers: bool = False


class Preview(NamedTuple):
    """`slots` are the rolls that faces can be typed for, each a purpose and an expression."""

    price: Sequence[Price] = ()
    slots: Sequence[tuple[str, str]] = ()


def only_in_fight(d: Decision, action: Action) -> Refusal:
    return Refusal("action.only-in-fight", action=d.system.words.name("action", action.verb))


class FightRules(ABC):
    """The methods that take a state only read it, and it may be a player's.

    There an NPC is not `known`, and has no sheet, resources or secret marks.
    """

    # The catalogue keys of what this system calls a round, its order and its stack.
    round_word = "rule.fight.round"
    order_word = "rule.fight.order"
    stack_word = "rule.fight.stack"
    # The catalogue key of a line on what an action may carry, shown under the choices.
    hint: str | None = None
    # Whether reactions are declared in the order of the fight.
    reacts_in_order = False
    # The rule that is remarked on a critical hit, in a system that has them.
    critical_rule: str | None = None
    # For a simulation: the actions that are defences, and those that reload a weapon.
    guards: tuple[str, ...] = ()
    readying: tuple[str, ...] = ()
    # Whether a defence is rolled when it meets a blow, so that one with no roll has not served.
    rolls_guards = False
    # Whether the count of rounds moves on with each fighter's action.
    round_is_one_action = False
    # Whether fighters play in an order, which the GM may state at the start.
    has_an_order = True
    # Whether a pass is declared like an action, and waits to be resolved.
    declares_a_pass = False
    # The keys that `join` takes.
    join_parameters: Sequence[Parameter] = ()
    # Each action, by its id.
    signatures: Mapping[str, Signature]
    # That of any other word, in a system where any word is an action.
    any_verb: Signature | None = None
    # By action, the key whose value may be typed bare, ahead of the target.
    leading_keys: ClassVar[Mapping[str, Parameter | None]] = {}

    @abstractmethod
    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        """Sets the first turn. Everyone has joined; an `order` replaces the initiative roll."""

    @abstractmethod
    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        """Gives a place to one who has just joined, or come back."""

    @abstractmethod
    def settle(self, d: Decision) -> None:
        """Mends the order and the turn after anyone has left, fallen, risen or changed.

        It emits nothing when all is in order. It rolls dice only for a turn that it begins.
        """

    @abstractmethod
    def act(self, d: Decision, intent: Intent) -> None: ...

    @abstractmethod
    def pass_turn(self, d: Decision, who: Character) -> None: ...

    @abstractmethod
    def next(self, d: Decision, keys: dict[str, str]) -> None: ...

    @abstractmethod
    def preview(self, d: Decision, intent: Intent) -> Preview:
        """Refuses what `act` would refuse, by the same checks. It emits and rolls nothing."""

    @abstractmethod
    def suggestions(self, d: Decision) -> Iterable[Offer]:
        """The usual moves. While anyone is up, at least one of them is possible."""

    def start_parameters(self, sides: Options, npcs: Options) -> Iterable[Parameter]:
        """The keys that `start` takes. Those whose ids are `KEY:NAME` make `KEY=NAME:VALUE,…`."""
        return ()

    def verb_labels(self, system: System) -> dict[str, str]:
        return system.words.labels("action", *self.signatures)

    def read_verb(self, system: System, text: str) -> str:
        if text in self.signatures:
            return text
        labels = self.verb_labels(system)
        if self.any_verb is None:
            return pick_word("action", text, labels)
        return exact_word(text, labels) or text

    def leading_key(
        self, system: System, text: str, typed: Iterable[str], *, names_someone: bool
    ) -> str | None:
        """The key that the word after an action gives, unless it is among those `typed`.

        After an action that takes an item and no target, a word that names nobody is the item.
        """
        fits = candidates(text, spelled(self.verb_labels(system)))
        if len(fits) != 1 or (own := self.signatures.get(verb := fits[0][1])) is None:
            return None
        is_item = own.aim == "none" and WITH in own.parameters and not names_someone
        if (key := self.leading_keys.get(verb, WITH if is_item else None)) is None:
            return None
        given = any(candidates(each, spelled({key.id: key.label})) for each in typed)
        return None if given else key.id

    def signature(self, system: System, text: str) -> Signature:
        found = self.signatures.get(self.read_verb(system, text), self.any_verb)
        assert found is not None
        return found

    def parameters(self, d: Decision, actor: Character, verb: str) -> Iterable[Parameter]:
        """An action's keys, with the options that this fighter has. None is left without any."""
        for parameter in self.signature(d.system, verb).parameters:
            if parameter.kind != "choice" or parameter.options:
                yield parameter
            elif found := tuple(self.options(d, actor, verb, parameter.id)):
                yield parameter._replace(options=found)

    def options(
        self, d: Decision, actor: Character, verb: str, key: str
    ) -> Iterable[tuple[str, object]]:
        """The values of a choice that depends on the sheet, each with its name."""
        return ()

    def check_saved(self, d: Decision, owner: Character, keys: dict[str, str]) -> None:
        """Refuses, as an action is saved, a choice that would be refused when it is played."""
        return

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        """Makes the rolls of a named action outside a fight, where it may have no target."""
        raise only_in_fight(d, action)

    def has_begun(self, fight: Fight, who: CharacterId) -> bool:
        """Whether the next turn to count against their conditions is under way."""
        return who in fight.may_act

    def can_pay_to_react(self, fight: Fight, who: CharacterId) -> bool:
        """False spares a simulation from trying reactions that have a price."""
        return True

    def delays(self, fight: Fight, who: CharacterId) -> bool:
        """Whether the reaction that they have declared puts their own turn back."""
        return False

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        raise Refusal("fight.no-waiting")

    def reorder(self, d: Decision, order: list[CharacterId]) -> None:
        raise Refusal("fight.no-reordering")

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        """What a fighter has left, by the ids of the system's `resource` words. None if unknown."""
        return {}

    def facts(self, state: State, fight: Fight) -> dict[str, object]:
        """The system's own keys in the JSON of a fight."""
        return {}

    def key_names(self, system: System, action: Action) -> list[object]:
        """How an action's keys read beside it."""
        names: list[object] = []
        for key, value in sorted(action.keys.items(), key=lambda pair: _KEY_RANKS.get(pair[0], 0)):
            if key in ("name", "text"):
                names.append(value)
            elif key == "with":
                names.append(system.words.name("item", value))
            elif key == "bonus" and value.startswith("-"):
                names.append(Joined([Message("rule.term.penalty"), int(value)]))
            elif value == "yes":
                names.append(system.words.name("key", key))
            else:
                names.append(
                    Joined([system.words.name("key", key), system.words.value_name(value)])
                )
        return names

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        """Whatever else is worth showing about a fighter or, with no `who`, the fight."""
        return []
