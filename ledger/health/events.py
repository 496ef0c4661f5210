"""What happens to a character's health. Their stored names begin with `character`."""

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State

WOUND_KINDS = ("character.hp-changed", "character.temp-hp-changed", "character.item-damaged")


class HitPointsChanged(Event):
    stored_as = "character.hp-changed.v1"
    bodily = True
    who: CharacterId
    amount: int

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.wounds = max(0, character.wounds - self.amount)


class TempHitPointsChanged(Event):
    stored_as = "character.temp-hp-changed.v1"
    bodily = True
    who: CharacterId
    amount: int

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.temp_hp = max(0, character.temp_hp + self.amount)


class CharacterFell(Event):
    stored_as = "character.fell.v1"
    bodily = True
    who: CharacterId

    def apply(self, state: State) -> None:
        state.character(self.who).down = True


class CharacterRose(Event):
    stored_as = "character.rose.v1"
    bodily = True
    who: CharacterId

    def apply(self, state: State) -> None:
        state.character(self.who).down = False


class ConditionAdded(Event):
    stored_as = "character.condition-added.v1"
    bodily = True
    who: CharacterId
    condition: str
    rounds: int | None = None

    def apply(self, state: State) -> None:
        state.character(self.who).conditions[self.condition] = self.rounds


class ConditionRemoved(Event):
    stored_as = "character.condition-removed.v1"
    bodily = True
    who: CharacterId
    condition: str

    def apply(self, state: State) -> None:
        state.character(self.who).conditions.pop(self.condition, None)


class ConditionsWaned(Event):
    """Each of these conditions has one round less to run."""

    stored_as = "character.conditions-waned.v1"
    bodily = True
    who: CharacterId
    conditions: tuple[str, ...]

    def apply(self, state: State) -> None:
        held = state.character(self.who).conditions
        for condition in self.conditions:
            if rounds := held.get(condition):
                held[condition] = rounds - 1
