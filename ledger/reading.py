"""The one way in which projections read a campaign, so that none can forget its viewer."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import groupby, takewhile
from operator import attrgetter

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.corrections import Corrections, horizon_of
from edad.ledger.entries.events import STRIKING
from edad.ledger.entries.history import Entry, entries_backward
from edad.ledger.entries.ids import audience_of, locate, number_of
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN
from edad.ledger.store.record import Record
from edad.ledger.store.stream import unwatched

__all__ = ["Corrections", "Reader"]


class Reader:
    """A campaign as one viewer knew it at `position`, which is by default its last record.

    A stretch is the records after one position, up to another or to `position`.
    """

    def __init__(
        self, campaign: Campaign, viewer: Audience = GM, position: int | None = None
    ) -> None:
        self._campaign = campaign
        self._stream = campaign.stream
        self._timeline = campaign.timeline
        self.viewer = viewer
        self.position = campaign.stream.head if position is None else position

    def sees(self, audience: Audience) -> bool:
        return sees(self.viewer, audience)

    @cached_property
    def state(self) -> State:
        if self.position == self._stream.head:
            return self._campaign.state(self.viewer)
        return self.fresh_state(self.position)

    def state_at(self, position: int) -> State:
        """An earlier state, with the corrections made since."""
        return self.state if position == self.position else self.fresh_state(position)

    def fresh_state(self, position: int, known: int | None = None) -> State:
        """A state that the caller may change, with the corrections made up to `known`."""
        return self._timeline.state(self.viewer, position, known=self._end(known))

    def record(self, position: int) -> Record:
        """One that a read table or another record pointed to."""
        record = self._stream.at(position)
        if position > self.position or not self.sees(record.audience):
            raise LookupError(position)
        return record

    def records(self, after: int = 0, upto: int | None = None) -> Iterator[Record]:
        return self._seen(self._stream.forward(after, self._end(upto)))

    def records_backward(self, after: int = 0, upto: int | None = None) -> Iterator[Record]:
        return self._seen(self._stream.backward(self._end(upto), after))

    def records_of(
        self, kinds: Collection[str], after: int = 0, upto: int | None = None
    ) -> Iterator[Record]:
        return self._seen(self._stream.of_kinds(kinds, after, self._end(upto)))

    def stretches(self, after: int, upto: int, length: int) -> Iterator[tuple[int, int]]:
        """Cuts a stretch into shorter ones, of whole entries."""
        upto = self._end(upto)
        while after + length < upto:
            rest = self._stream.forward(after + length - 1, upto)
            _, closing = next(groupby(rest, attrgetter("entry")))
            yield after, (after := max(record.position for record in closing))
        yield after, upto

    def walk(self, after: int, upto: int) -> Iterator[tuple[list[Record], State]]:
        """Each entry's records, and the state as it was known just after it.

        The state is one object that moves on, so take what you need from it before the next step.
        """
        for records, state in self._timeline.walk(self.viewer, after, self._end(upto)):
            if seen := list(self._seen(records)):
                yield seen, state

    def corrections(self, after: int = 0) -> Corrections:
        found = Corrections(self.viewer)
        found.read(self.records_of(STRIKING, after))
        return found

    def standing(
        self, after: int = 0, upto: int | None = None, corrections: Corrections | None = None
    ) -> Iterator[list[Record]]:
        """The current outcome of each entry that was not undone."""
        corrections = corrections or self.corrections(after)
        for _, outcome in self._timeline.standing(after, self._end(upto), corrections):
            yield list(self._seen(outcome))

    def locate(self, text: str, near: int | None = None) -> tuple[EntryId, int, int]:
        """An entry's id, and its first and last positions. A hidden one is refused as unknown."""
        id, first, last = locate(self._stream, text, near)
        if last > self.position or not self.sees(audience_of(id)):
            raise Refusal("entry.unknown", entry=text)
        return id, first, last

    @property
    def entry_number(self) -> int:
        """That of the table's last entry, which secret entries do not move."""
        return number_of(self._stream.at(self.position).entry)

    def hashes(self, position: int) -> dict[str, str]:
        """Where the chains stood. The full one tells of secrets, so only the GM gets it."""
        record = self._stream.at(position) if position else None
        found = {"table": record.table_hash if record else ORIGIN}
        if self.viewer == GM:
            found["full"] = record.full_hash if record else ORIGIN
        return found

    def progress(
        self, total: int, *, shown: bool = True
    ) -> AbstractContextManager[Callable[[int], None]]:
        """Shows a long read to the user. Call what it gives with how much is done."""
        return self._stream.watcher(total) if shown else unwatched(total)

    def entries_with_secrets(self, after: int, upto: int) -> list[Entry]:
        """Whole entries, whoever the viewer is, because deciding one again takes all of it."""
        horizon = self._end(horizon_of(self._stream, upto))
        since = takewhile(lambda e: e.first > after, entries_backward(self._stream, horizon))
        return [entry for entry in since if entry.last <= upto][::-1]

    def _end(self, upto: int | None) -> int:
        return self.position if upto is None else min(upto, self.position)

    def _seen(self, records: Iterable[Record]) -> Iterator[Record]:
        if self.viewer == GM:
            return iter(records)
        return (record for record in records if sees(self.viewer, record.audience))
