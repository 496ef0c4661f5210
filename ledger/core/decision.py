"""What `decide` works with: the state, the dice, and the events and warnings so far."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from hashlib import sha256
from typing import TYPE_CHECKING

from edad.ledger.core import lookup
from edad.ledger.core.audience import GM, Audience, narrower
from edad.ledger.core.command import Command
from edad.ledger.core.faces import Chance, Dice
from edad.ledger.core.names import clean_text
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal, RuleBroken

if TYPE_CHECKING:
    from edad.ledger.core.event import Event
    from edad.ledger.core.names import CharacterId
    from edad.ledger.core.state.campaign import State
    from edad.ledger.core.state.characters import Character
    from edad.ledger.core.state.fights import Fight
    from edad.ledger.core.system import System


class Decision:
    """Each emitted event is applied at once, so a rule always reads the state it has led to."""

    def __init__(
        self,
        state: State,
        command: Command,
        dice: Dice,
        *,
        entry: str,
        request: str,
        sender: Audience = GM,
        resolved: dict[str, list[str]] | None = None,
    ) -> None:
        self.state = state
        self.command = command
        self.dice = dice
        # The number that the entry has if the table sees it.
        self.entry = entry
        self.request = request
        self.sender = sender
        self.resolved = dict(resolved or {})
        # False for a stored entry that is decided again.
        self.is_new = resolved is None
        # False in a simulation, which does without the events that only tell what happened.
        self.is_told = True
        # When offers are wanted for only some fighters, those fighters.
        self.offered_to: Container[CharacterId | None] | None = None
        self.events: list[tuple[Audience, Event]] = []
        self.warnings: list[Message] = []
        self.overruled: list[str] = []
        # Set by a secret command: none of its events has a wider audience.
        self.secrecy: Audience | None = None
        # The keys of the action being declared that its system does not read.
        self.riders: dict[str, str] = {}

    @classmethod
    def rehearsal(
        cls, state: State, command: Command | None = None, sender: Audience = GM
    ) -> Decision:
        """One that is never recorded, to see what the rules say. Its dice count for nothing."""
        asked = command or Command.model_construct()
        return cls(state, asked, Dice(chance=Chance(0)), entry="0", request="", sender=sender)

    @property
    def system(self) -> System:
        return load_system(self.state.system)

    @property
    def reason(self) -> str:
        """The command's reason, where one is required."""
        return clean_text(self.command.reason)

    @property
    def fight(self) -> Fight:
        if (fight := self.state.open_fight) is None:
            raise Refusal("fight.none-open")
        return fight

    def emit(self, event: Event, audience: Audience | None = None) -> None:
        audience = audience or event.audience
        self.events.append((narrower(audience, self.secrecy) if self.secrecy else audience, event))
        event.apply(self.state)

    def require(self, holds: object, key: str, /, **values: object) -> None:
        """Checks a game rule, which `--force` overrules. For anything else, raise a Refusal."""
        if holds:
            return
        if self.command.force is None:
            raise RuleBroken(key, **values)
        self.overruled.append(key)
        self.warn("input.overruled", rule=Message(key, **values))

    def warn(self, key: str, /, **values: object) -> None:
        self.warnings.append(Message(key, **values))

    def resolve(self, question: str, answer: Callable[[], Iterable[str]]) -> list[str]:
        """Settles what a name or "the latest" means. Deciding again reuses the stored answer."""
        if question not in self.resolved:
            self.resolved[question] = list(answer())
        return self.resolved[question]

    def character(self, text: str, prefer: Iterable[tuple[str, CharacterId]] = ()) -> Character:
        [id] = self.resolve(f"one:{text}", lambda: [lookup.one(self.state, text, prefer).id])
        return self._existing(id, text)

    def actor(self, text: str) -> Character:
        """A character who takes part in play."""
        return self._playing(self.character(text))

    def fighter(self, text: str) -> Character:
        """A beginning is tried among the fighters first, so `gob` need not be unique elsewhere."""
        fight = self.fight
        character = self.character(text, prefer=lookup.fighters(self.state))
        if not fight.holds(character.id):
            raise Refusal("fight.not-in", name=character.name)
        return character

    def actors(self, text: str) -> list[Character]:
        return [self._playing(character) for character in self.characters(text)]

    def characters(self, text: str) -> list[Character]:
        """The characters of a comma-separated list, which may hold `party` and batches."""
        return self._several("many", text)

    def attendees(self, text: str) -> list[Character]:
        """As `actors`, but the one who comes or stays away may be named as a player."""
        return [self._playing(c) for c in self._several("many", text, players=True)]

    def sheets(self, text: str) -> list[Character]:
        """As `characters`, but a name that a model and a batch share means the model."""
        return self._several("sheets", text, models=True)

    def new_id(self, name: str) -> CharacterId:
        """Random, as the request's id is, yet the same when the entry is decided again."""
        return "@" + sha256(f"{self.request} {name}".encode()).hexdigest()[:12]

    def _several(self, question: str, text: str, **how: bool) -> list[Character]:
        ids = self.resolve(
            f"{question}:{text}", lambda: (c.id for c in lookup.many(self.state, text, **how))
        )
        return [self._existing(id, text) for id in ids]

    def _existing(self, id: CharacterId, text: str) -> Character:
        if (character := self.state.find(id)) is None:
            raise Refusal("character.gone", text=text)
        return character

    def _playing(self, character: Character) -> Character:
        lookup.not_model(character)
        self.require(character.status == "active", "character.not-active", name=character.name)
        return character
