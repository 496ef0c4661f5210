"""A campaign at one moment, as one viewer knows it. It holds no history."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from edad.ledger.characters.state import Batch, Character
from edad.ledger.fights.state import Fight
from edad.ledger.model import CharacterId
from edad.ledger.providence.state import Cult
from edad.ledger.story.state import Adventure, Session


@dataclass(slots=True)
class State:
    name: str = ""
    system: str = ""
    day: int = 1
    options: dict[str, str] = field(default_factory=dict)
    players: list[str] = field(default_factory=list)
    characters: dict[CharacterId, Character] = field(default_factory=dict)
    batches: dict[str, Batch] = field(default_factory=dict)
    cults: dict[str, Cult] = field(default_factory=dict)
    # The latest of each, which may be over.
    adventure: Adventure | None = None
    session: Session | None = None
    fight: Fight | None = None
    # What a rule system keeps about the whole campaign, in its own form.
    rules: dict[str, str] = field(default_factory=dict)

    def find(self, id: CharacterId) -> Character | None:
        return self.characters.get(id)

    def character(self, id: CharacterId) -> Character:
        """The character, or a blank stand-in: a viewer may meet an id that they do not know."""
        return self.find(id) or Character(id, "?", role="npc", known=False)

    def add(self, character: Character) -> None:
        self.characters[character.id] = character

    def everyone(self) -> Iterator[Character]:
        return iter(self.characters.values())

    def on_stage(self) -> Iterator[Character]:
        """Everyone but the NPCs who have fallen or retired, unless they are in the latest fight."""
        fighters = self.fight.fighters if self.fight else {}
        return (c for c in self.characters.values() if not c.off_stage or c.id in fighters)

    def player_characters(self) -> list[Character]:
        """Those who are neither retired nor dead."""
        return [c for c in self.characters.values() if c.role == "pc" and c.status == "active"]

    @property
    def open_fight(self) -> Fight | None:
        return self.fight if self.fight and not self.fight.over else None

    @property
    def open_session(self) -> Session | None:
        return self.session if self.session and not self.session.over else None

    @property
    def open_adventure(self) -> Adventure | None:
        return self.adventure if self.adventure and not self.adventure.over else None
