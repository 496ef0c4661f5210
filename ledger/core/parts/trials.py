"""How the `test` command is rolled."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Message


class Trial(NamedTuple):
    """A `test` command, with its characters found and its rule words still as typed."""

    who: Character
    skill: str
    dc: int | None = None
    opponent: Character | None = None
    opposing_skill: str = ""
    bonus: int = 0
    using: str | None = None
    take: int | None = None
    toward: Character | None = None
    keys: dict[str, str] = {}
    # The action that it is a save against. Give it to the `Throw`, which has faces typed ahead.
    against: Action | None = None
    secret_dc: bool = False

    @property
    def purpose(self) -> str:
        return "save" if self.against else "test"


class Trials(SystemPart, ABC):
    # The key that names the attribute to roll, where a skill has none of its own.
    attribute_key: str | None = None
    # Which of a trial's `using` and `take` it allows.
    ways: tuple[str, ...] = ()

    @abstractmethod
    def test(self, d: Decision, trial: Trial) -> None:
        """Rolls it and records it."""

    def parameters(self, character: Character, subject: str) -> tuple[Parameter, ...]:
        """The keys that a test takes."""
        return ()

    def name_of(self, subject: str) -> Message | str:
        return self.words.name("stat" if subject in self.system.stats else "skill", subject)

    def subjects(self, state: State, character: Character) -> list[tuple[str, Message | str]]:
        """What can be tested on a sheet, each with its name."""
        skills = self.system.sheets.skills(state, character)
        return [(id, self.words.name("skill", id)) for id in skills]
