"""How the `test` command is rolled."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.parts.base import SystemPart
from edad.ledger.core.state.characters import Character


class Trial(NamedTuple):
    """A `test` command, with its characters found and its rule words still as typed."""

    who: Character
    skill: str
    dc: int | None
    opponent: Character | None
    opposing_skill: str
    bonus: int
    using: str | None
    take: int | None
    toward: Character | None
    keys: dict[str, str]


class Trials(SystemPart, ABC):
    @abstractmethod
    def test(self, d: Decision, trial: Trial) -> None:
        """Rolls it and records it."""
