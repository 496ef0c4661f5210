"""An open campaign: send it commands, and ask it for its state at any entry."""

from __future__ import annotations

import json
import os
import random
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.event import Event
from edad.ledger.core.faces import Chance
from edad.ledger.core.lookup import sender_of
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.history import entries_backward
from edad.ledger.entries.ids import Numbering, number_of
from edad.ledger.entries.timeline import Timeline
from edad.ledger.entries.writing import Receipt, Writer, utc_now
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Conflict, Database
from edad.ledger.store.location import open_database
from edad.ledger.store.stream import Stream
from edad.ledger.version import FORMAT

T = TypeVar("T")
_RETRY_SECONDS = 30
# How far back a repeated request is recognised.
_REMEMBERED_REQUESTS = 200


class _Known(NamedTuple):
    position: int
    state: State


class Campaign:
    """Use it from one thread at a time. Other processes may write to the same campaign."""

    def __init__(self, database: Database, clock: Callable[[], str] = utc_now) -> None:
        self.database = database
        self.stream = Stream(database)
        self.timeline = Timeline(self.stream)
        self.clock = clock
        self._known: dict[Audience, _Known] = {}
        self._numbering: Numbering | None = None
        self._requests: set[str] = set()
        self._requests_read = 0
        self._is_refreshed = False
        self.in_batch = False

    @classmethod
    def open(cls, location: str | Path, *, read_only: bool = False) -> Self:
        """With `read_only`, nothing is written to the campaign or beside it."""
        campaign = cls(open_database(location, read_only=read_only))
        try:
            campaign.database.check_end()
            campaign.refresh()
            campaign._check_format()
        except BaseException:
            campaign.database.close()
            raise
        return campaign

    @classmethod
    def new(cls, location: str | Path) -> Self:
        """A campaign that comes to exist with its first command, which must be `Init`."""
        return cls(open_database(location, new=True))

    def refresh(self) -> bool:
        """Catches up with other writers, and says whether there was anything new."""
        if self.in_batch or self._is_refreshed or not self.stream.refresh():
            return False
        self._numbering = None
        return True

    @contextmanager
    def refreshed(self) -> Iterator[None]:
        """Catches up once for all the steps of one command. Its write still checks the head."""
        self.refresh()
        self._is_refreshed = True
        try:
            yield
        finally:
            self._is_refreshed = False

    def keep_spare(self) -> None:
        """For a process that stays open: should the file be deleted, or replaced by one that lacks
        some of its entries, the campaign is saved beside it. It copies every event, once."""
        self.database.keep_spare()

    def state(self, viewer: Audience = GM) -> State:
        """The campaign now. The object is reused by the next command: read it, do not keep it."""
        head = self.stream.head
        known = self._known.pop(viewer, None)
        if known is None:
            state = self.timeline.state(viewer, head)
            if self.stream.last:
                self.timeline.note(viewer, self.stream.last, state)
        else:
            state = self.timeline.advance(known.state, viewer, known.position, head)
        self._known[viewer] = _Known(head, state)
        return state

    def send(
        self,
        command: Command,
        *,
        sender: str = GM,
        request: str | None = None,
        chance: Chance | None = None,
        attached: Callable[[], Iterable[tuple[Audience, Event]]] | None = None,
    ) -> Receipt:
        """Records a command as one entry, or raises a Refusal and records nothing.

        A `request` id that is sent twice records once. `attached` streams an import's rolls.
        A player may send only what is theirs to do, and is told no secret in return.
        """
        own_request = request or os.urandom(12).hex()

        def record() -> Receipt:
            if request and (receipt := self._recorded(request)):
                return receipt
            who = sender_of(self.state(), sender)

            def stage(allowed: Command) -> Receipt:
                return self._stage(allowed, who, own_request, chance or Chance(), attached)

            if who == GM:
                return stage(command)
            from edad.ledger.players.sending import send_as_player

            return send_as_player(self.stream, self.state(who), who, command, stage)

        try:
            return self.batch(record)
        except Refusal as refusal:
            if sender != GM and refusal.is_of_storage:
                raise Refusal("player.not-stored") from None
            raise

    def batch(self, work: Callable[[], T]) -> T:
        """Runs `work`, and appends all the commands that it sends at once, or none of them.

        When another writer gets in first, `work` runs again on the campaign as it then is.
        """
        if self.in_batch:
            return work()
        deadline = time.monotonic() + _RETRY_SECONDS
        self.refresh()
        while True:
            try:
                self.in_batch = True
                result = work()
                self.stream.commit()
                # The entries are stored, so nothing may now say that they were refused.
                with suppress(Refusal):
                    self.timeline.snapshots.save()
                return result
            except Conflict:
                self._is_refreshed = False
                if time.monotonic() > deadline:
                    raise Refusal("store.busy", file=self.database.label) from None
                time.sleep(random.uniform(0, 0.02))
            finally:
                self.in_batch = False
                if self.stream.pending:
                    self._drop_pending(self.stream.stored)
            if not self.refresh():
                # Nobody wrote, so what is stored is not what was read.
                raise Refusal("store.moved", file=self.database.label)

    def rehearse(self, work: Callable[[], T]) -> T:
        """Runs `work`, and keeps none of the commands that it sends, even within a batch."""

        def tried() -> T:
            head = self.stream.head
            try:
                return work()
            finally:
                self._drop_pending(head)

        return self.batch(tried)

    def close(self) -> None:
        with closing(self.database), suppress(Refusal):
            # A file that was lost since the last command is saved now.
            self.database.newest()
            last = self.stream.last
            for viewer, known in self._known.items():
                if last and known.position == last.position:
                    number = number_of(last.entry)
                    self.timeline.snapshots.save_head(viewer, last.position, number, known.state)

    def forget(self) -> None:
        """Drops every snapshot, so that the next state is folded from the first event."""
        self.database.allow_cache()
        self.timeline.snapshots.clear()
        self._known.clear()

    def __reduce__(self) -> tuple[Callable[..., Campaign], tuple[object, ...]]:
        return _reopened, (self.stream,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _stage(
        self,
        command: Command,
        sender: Audience,
        request: str,
        chance: Chance,
        attached: Callable[[], Iterable[tuple[Audience, Event]]] | None,
    ) -> Receipt:
        head, state = self.stream.head, self.state()
        self._numbering = self._numbering or Numbering(self.stream)
        writer = Writer(self.timeline, self._numbering, self.clock())
        # Deciding moves the state on as it goes, so a refusal leaves it unusable.
        del self._known[GM]
        try:
            receipt = writer.write(state, command, sender, request, chance, attached)
        except BaseException:
            self._drop_pending(head)
            raise
        self._known[GM] = _Known(self.stream.head, receipt.state)
        self.timeline.note(GM, receipt.records[-1], receipt.state)
        return receipt

    def _drop_pending(self, after: int) -> None:
        del self.stream.pending[after - self.stream.stored :]
        self._known = {v: known for v, known in self._known.items() if known.position <= after}
        self._numbering = None
        self.timeline.snapshots.forget_after(after)

    def _may_hold(self, request: str) -> bool:
        """A server asks before each command, so each stored entry is read for it only once."""
        for entry in islice(entries_backward(self.stream), _REMEMBERED_REQUESTS):
            if entry.last <= self._requests_read:
                break
            self._requests.add(entry.header.request)
        self._requests_read = self.stream.stored
        return request in self._requests

    def _recorded(self, request: str) -> Receipt | None:
        if not self._may_hold(request):
            return None
        for entry in islice(entries_backward(self.stream), _REMEMBERED_REQUESTS):
            if entry.header.request == request:
                return Receipt(entry.id, entry.records, [], self.state(), repeated=True)
        return None

    def _check_format(self) -> None:
        if not self.stream.head:
            raise Refusal("store.not-a-campaign", file=self.database.label)
        try:
            # Unchecked: a newer format may hash otherwise, and an audit must be able to open it.
            first = next(self.stream.forward(0, 1, checked=False))
            found = json.loads(first.body)["data"]["format"]
            newer = found > FORMAT
        except (ValueError, KeyError, TypeError):
            raise Refusal("store.damaged", position=1) from None
        if newer:
            raise Refusal("store.newer", file=self.database.label, found=found, known=FORMAT)


def _reopened(stream: Stream) -> Campaign:
    campaign = Campaign(stream.database)
    campaign.refresh()
    return campaign
