"""Events about entries themselves: what was asked, and how an entry was corrected."""

from typing import Any

from edad.ledger.core.command import Command
from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.faces import RollKey
from edad.ledger.core.frozen import Frozen, empty, kind_of
from edad.ledger.core.names import CharacterId, EntryId
from edad.ledger.store.types import read_command, read_event


class EntryRecorded(Event):
    """Ends every entry. `resolved` holds what its names and "the latest" meant at the time."""

    stored_as = "entry.recorded.v1"
    command: str
    arguments: dict[str, Any] = empty()
    resolved: dict[str, list[str]] = empty()
    overruled: tuple[str, ...] = ()
    request: str
    version: str

    def to_command(self) -> Command:
        return read_command(self.command, self.arguments)


class ReasonGiven(Event):
    stored_as = "entry.reason-given.v1"
    reason: str


class RulingMade(Event):
    """The GM used `--force`."""

    stored_as = "entry.ruling-made.v1"
    reason: str


class EntryAmended(Event):
    """The entry that holds this makes good an older one, or concerns it."""

    stored_as = "entry.amended.v1"
    target: EntryId


class EntryUndone(Event):
    stored_as = "entry.undone.v1"
    target: EntryId
    # Imported rolls are no part of the state, so nothing is folded again.
    imported: bool = False


class EntryRestated(Event):
    """The target's outcome is now the events of this entry that are marked as replacing it."""

    stored_as = "entry.restated.v1"
    target: EntryId


class RollRerolled(Event):
    """`power` is the catalogue key of what paid for it, and `before` the faces given up."""

    stored_as = "entry.rerolled.v1"
    target: EntryId
    power: str
    by: CharacterId
    purpose: str
    declared: str = ""
    before: tuple[int, ...]
    had_succeeded: bool | None = None

    @property
    def key(self) -> RollKey:
        return RollKey(self.declared, self.by, self.purpose)


class Copy(Frozen):
    type: str
    data: dict[str, Any]

    def to_event(self) -> Event:
        return read_event(self.type, self.data)


class SecretShown(TableEvent):
    """Copies for the table to read, never folded.

    It gives only the entry's number: its letter would tell how many secrets came before.
    """

    stored_as = "entry.shown.v1"
    number: int
    events: tuple[Copy, ...]
    names: dict[CharacterId, str] = empty()


class EntryRevealed(Event):
    """Tells those who knew the secret which entry was shown."""

    stored_as = "entry.revealed.v1"
    target: EntryId


class FightRevealed(TableEvent):
    """The table may read the numbers of these entries, and of any outcome that restates one."""

    stored_as = "entry.fight-revealed.v1"
    number: int
    name: str | None = None
    entries: tuple[EntryId, ...]


class EntryMerged(Event):
    """The entry came from another copy, where its number was `was`.

    Only the GM sees it: whether a merge marks its entries can depend on a secret one.
    """

    stored_as = "entry.merged.v1"
    was: EntryId
    left_out: bool = False


class RecordSealed(TableEvent):
    """The GM asked for a seal between two session ends."""

    stored_as = "entry.sealed.v1"


class SecretsPinned(TableEvent):
    """A salted hash of the full chain's head, as it stood just before this event."""

    stored_as = "entry.pinned.v1"
    pin: str


class PinSalted(Event):
    """The salt of the pin that follows."""

    stored_as = "entry.salted.v1"
    salt: str


# One entry may hold very many of these, so they are streamed and never kept.
IMPORTED_ROLL = "import.roll"
UNTOLD = (kind_of(EntryRecorded), kind_of(PinSalted))
STRIKING = (kind_of(EntryUndone), kind_of(EntryRestated))
# Added when an entry is written, so deciding it again does not give them.
BOOKKEEPING = frozenset(
    kind_of(event)
    for event in (
        EntryRecorded,
        EntryAmended,
        EntryMerged,
        EntryUndone,
        EntryRestated,
        RollRerolled,
        SecretsPinned,
        PinSalted,
    )
)
