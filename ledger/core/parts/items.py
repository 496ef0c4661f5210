"""How items come onto a sheet and leave it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import (
    candidates,
    pick,
    spelled,
)
from edad.ledger.core.parts.base import SystemPart
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message, typed
from edad.ledger.refusal import Refusal


class Items(SystemPart, ABC):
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

    def stow(self, d: Decision, character: Character, item: str) -> None:
        """Keeps an item on the sheet, though no longer held or worn."""
        raise Refusal("dice.not-in-system", what=typed("--stow"))

    def find(self, character: Character, text: str) -> str:
        """One of the character's own."""
        choices = spelled(self.words.labels("item", *character.items))
        if not candidates(text, choices):
            held = [self.words.name("item", item) for item in character.items] or Message(
                "word.nothing"
            )
            raise Refusal("character.no-item", name=character.name, item=text, held=held)
        return pick("item", text, choices)
