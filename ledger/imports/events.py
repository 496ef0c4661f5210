"""What was brought in from elsewhere. None of it changes the state."""

from typing import Literal

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.dice.events import Die

Origin = Literal["roll20", "foundry", "wow", "spreadsheet"]


class RowsImported(Event):
    """Says that the ordinary events which follow it came from a file."""

    stored_as = "import.rows-imported.v1"
    what: Literal["characters", "karma"]


class RollsImported(Event):
    """Announces the rolls that follow it. The hidden ones are counted apart, for the GM."""

    stored_as = "import.rolls-imported.v1"
    origin: Origin
    count: int
    hidden: bool = False
    characters: tuple[CharacterId, ...] = ()


class RollImported(Event):
    """A roll as its source told it: the formula need not parse, nor the faces make the total.

    `by` is the character that the speaker stands for. `time` is ISO 8601 when the source gave a
    whole date, and otherwise as it was written. `loose` holds the faces that fit no known die, so
    they count toward no die's figures. `text` is what the roll was for.
    """

    stored_as = "import.roll.v1"
    speaker: str = ""
    by: CharacterId | None = None
    time: str | None = None
    text: str | None = None
    formula: str | None = None
    dice: tuple[Die, ...] = ()
    loose: tuple[int, ...] = ()
    total: Amount | None = None
    # The same whenever this roll is read again, from whichever copy of its file.
    fingerprint: str

    @property
    def faces(self) -> list[int]:
        return [*(die.face for die in self.dice), *self.loose]
