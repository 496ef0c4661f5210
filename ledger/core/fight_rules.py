"""What a rule system must say about its fights."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from edad.ledger.messages import Joined
from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision
    from edad.ledger.core.model import CharacterId
    from edad.ledger.core.numbers import Amount
    from edad.ledger.core.state.campaign import State
    from edad.ledger.core.state.characters import Character
    from edad.ledger.core.state.fights import Action, Fight
    from edad.ledger.core.system import System
    from edad.ledger.messages import Message

# The keys that read best first or last beside an action.
_KEY_RANKS = {"roll": -2, "vs": -1, "cost": 1}


class Intent(NamedTuple):
    """An action as it was typed. Its actor is up, and its target is in the fight."""

    actor: Character
    verb: str
    target: Character | None
    keys: dict[str, str]
    reaction: bool


@dataclass(frozen=True)
class Choice:
    """Something that would be accepted now, with any one of `targets` if there are some."""

    command: Literal["act", "react", "pass", "next"]
    who: CharacterId | None = None
    verb: str | None = None
    targets: tuple[CharacterId, ...] = ()
    keys: dict[str, str] = field(default_factory=dict)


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
    def choices(self, state: State, fight: Fight) -> list[Choice]:
        """What can be done now. It is never empty while anyone is up."""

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
            elif value == "yes":
                names.append(system.words.name("key", key))
            else:
                shown = system.words.name("condition" if key == "condition" else "value", value)
                names.append(Joined([system.words.name("key", key), shown]))
        return names

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        """Whatever else is worth showing about a fighter or, with no `who`, the fight."""
        return []
