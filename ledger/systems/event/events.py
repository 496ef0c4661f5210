"""The phase of play, and focus."""

from typing import Literal

from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character

Phase = Literal["free", "exposition"]


def is_paused(state: State) -> bool:
    return state.rules.get("phase") == "exposition"


def rerolls_today(state: State, character: Character) -> int:
    count = character.marks.get("rerolls")
    return count if isinstance(count, int) and character.marks["reroll-day"] == state.day else 0


class PlayPaused(TableEvent):
    stored_as = "event.paused.v1"

    def apply(self, state: State) -> None:
        state.rules["phase"] = "exposition"


class PlayResumed(TableEvent):
    stored_as = "event.resumed.v1"

    def apply(self, state: State) -> None:
        state.rules.pop("phase", None)


class FocusSpent(Event):
    stored_as = "event.focus-spent.v1"
    who: CharacterId
    amount: int
    reroll: bool = False

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.stats["focus"] = int(character.stats.get("focus", 0)) - self.amount
        if self.reroll:
            count = rerolls_today(state, character) + 1
            character.marks.update({"rerolls": count, "reroll-day": state.day})
