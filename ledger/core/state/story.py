from dataclasses import field

from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.plain import plain_data


@plain_data
class Prepared:
    """A note for a session that was still to come."""

    text: str
    subject: str | None = None
    hidden: bool = False


@plain_data
class Session:
    number: int
    title: str | None
    date: str
    over: bool = False
    # An ordered set.
    present: dict[CharacterId, None] = field(default_factory=dict)
    prepared: list[Prepared] = field(default_factory=list)


@plain_data
class Adventure:
    """Besides its name, what its award will be reckoned from."""

    number: int
    name: str
    over: bool = False
    # Each foe of the fights that are over, and the first fight that it was in.
    foes: dict[CharacterId, int] = field(default_factory=dict)
    spent_by_npcs: dict[CharacterId, int] = field(default_factory=dict)
    stated_against: int = 0
    # The sessions that each character attended, with one that was under way at its start.
    attendance: dict[CharacterId, int] = field(default_factory=dict)


@plain_data
class Thread:
    number: str
    text: str
    # The latest session when it was opened.
    session: int | None = None
    open: bool = True
    outcome: str | None = None
