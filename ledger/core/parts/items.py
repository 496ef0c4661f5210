"""How items come onto a sheet and leave it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Breach
from edad.ledger.core.names import candidates, pick, spelled
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Item
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Message, typed
from edad.ledger.refusal import Refusal


class Items(SystemPart, ABC):
    # Whether an item can be carried without being held or worn.
    stows: ClassVar[bool] = False

    @abstractmethod
    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None: ...

    @abstractmethod
    def unequip(self, d: Decision, character: Character, item: str) -> None: ...

    @abstractmethod
    def receive(self, d: Decision, character: Character, name: str, item: Item) -> str:
        """Adds another's item, put away if it can be, and gives its name on this sheet."""

    def on_offer(self, state: State) -> list[tuple[str, list[object]]]:
        """The items that `equip` knows by name, each with its details."""
        return []

    def parameters(self, state: State, item: str | None) -> list[Parameter]:
        """The keys that `equip` takes for one of those, or else for any other."""
        return []

    def is_stowed(self, item: Item) -> bool:
        return False

    def is_portable(self, item: Item) -> bool:
        """Whether it can change hands."""
        return True

    def is_catalogued(self, state: State, text: str) -> bool:
        """Whether these words name an item that the rules know."""
        return False

    def alike(self, character: Character, item: str) -> list[str]:
        """The character's items that are the same as this one, but for their damage."""
        same = character.items[item].kind, character.items[item].traits
        return [
            name for name, other in character.items.items() if (other.kind, other.traits) == same
        ]

    def breaches(self, state: State, character: Character) -> Iterator[Breach]:
        """What is wrong with what the character carries, holds or wears."""
        return iter(())

    def warn_of_load(self, d: Decision, character: Character) -> None:
        d.warnings += (
            text for kind, text in self.breaches(d.state, character) if kind == "overloaded"
        )

    def spellings(self, character: Character) -> list[tuple[str, str]]:
        """Each way to type each of the character's items."""
        return spelled(self.words.labels("item", *character.items))

    def stow(self, d: Decision, character: Character, item: str) -> None:
        """Keeps an item on the sheet, though no longer held or worn."""
        raise Refusal("dice.not-in-system", what=typed("--stow"))

    def find(self, character: Character, text: str) -> str:
        """One of the character's own."""
        if text in character.items:
            return text
        choices = self.spellings(character)
        if not candidates(text, choices):
            names = [self.words.name("item", item) for item in character.items]
            held = names or Message("word.nothing")
            raise Refusal("character.no-item", name=character.name, item=text, held=held)
        return pick("item", text, choices)
