"""Keeps the campaign for the server, and does on it what the requests ask.

A campaign is for one thread at a time, so all that touches it runs on one, the worker's. What only
reads, and may take long, opens the campaign again on another.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from edad.cli.language.context import Context
from edad.cli.web.links import Links, file_of
from edad.cli.web.previewed.form import PreviewedForm
from edad.cli.web.publisher import Publisher
from edad.cli.web.screens import Sight
from edad.cli.web.sent_forms import SentForm
from edad.cli.web.streams import Outgoing, Stream, deliver, flush, message
from edad.cli.web.web_commands import WebCommand, reply
from edad.ledger.refusal import Refusal

T = TypeVar("T")
_READING_SECONDS = 300.0
_POLL_SECONDS = 0.1
_HEARTBEAT_SECONDS = 15.0
_READERS = 2
_LOG = logging.getLogger(__name__)
_KEPT_REPLIES = 200
_NO_CAMPAIGN = ("store.none-here", "store.missing")


class Busy(Exception):
    """The work did not end in time. If it had begun, it may still be recorded."""


class CampaignWorker:
    def __init__(self, context: Context, *, wait_seconds: float = 10.0) -> None:
        """`wait_seconds` is how long a request waits for its turn and its work."""
        self._wait_seconds = wait_seconds
        self.links = Links()
        self._context = context
        self._thread = ThreadPoolExecutor(1, "worker")
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._replies: dict[str | None, dict[str, object]] = {}
        self._publisher: Publisher | None = None
        self._open()

    @property
    def has_campaign(self) -> bool:
        return self._publisher is not None

    @property
    def streams(self) -> tuple[Stream, ...]:
        return self._publisher.streams if self._publisher else ()

    # On the event loop

    async def watch(self) -> None:
        """Looks for what other processes record, until it is cancelled."""
        self._loop = asyncio.get_running_loop()
        last_heartbeat, told = time.monotonic(), ""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            # A page that hears nothing for long takes its connection for lost.
            if time.monotonic() > last_heartbeat + _HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                deliver((stream, message({})) for stream in self.streams)
            try:
                await self._on_worker(self._poll)
                told = ""
            except Busy:
                pass
            except Refusal as refusal:
                # The terminal is told once, and each page when it next asks for something.
                if told != (said := refusal.render(self._context.language)):
                    _LOG.error("%s", told := said)
            except Exception:
                _LOG.exception("the pages could not be brought up to date")

    async def carry_out(self, command: WebCommand) -> dict[str, object]:
        if not command.only_reads:
            return await self._on_worker(partial(self._record, command))

        def read(context: Context) -> dict[str, object]:
            call = command.prepared(context)
            return reply(call, call.run())

        return await self.read(read)

    async def read(self, work: Callable[[Context], T]) -> T:
        self._opened()
        return await _within(_READING_SECONDS, self._readers, partial(self._read, work))

    async def send_form(self, form: SentForm | PreviewedForm) -> dict[str, object]:
        return await self.at_hand(lambda context: self._once(form.id, lambda: form.record(context)))

    async def at_hand(self, work: Callable[[Context], T]) -> T:
        """For what is quick, as the worker's campaign has every viewer's state ready."""
        self._opened()

        def caught_up() -> T:
            with self._context.campaign.refreshed():
                return work(self._context)

        return await self._on_worker(caught_up)

    async def page(self, sight: Sight) -> dict[str, str]:
        return await self._on_worker(lambda: self._opened().screen(sight).whole())

    async def join(self, stream: Stream) -> None:
        try:
            await self._on_worker(partial(self._opened().join, stream))
        except BaseException:
            self.leave(stream)
            raise

    def leave(self, stream: Stream) -> None:
        self._thread.submit(self._opened().drop, [stream])

    async def change_links(self, change: Callable[[Links], T]) -> T:
        def work() -> T:
            answer = change(self.links)
            if self._publisher:
                self._publisher.publish()
            return answer

        return await self._on_worker(work)

    async def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        await asyncio.wrap_future(self._thread.submit(self._context.close))
        if self._publisher:
            self._publisher.close()

    def _opened(self) -> Publisher:
        if self._publisher is None:
            raise Refusal("web.no-campaign")
        return self._publisher

    async def _on_worker(self, work: Callable[[], T]) -> T:
        return await _within(self._wait_seconds, self._thread, work)

    # On a reader's thread

    def _read(self, work: Callable[[Context], T]) -> T:
        context = replace(self._context, opened=None, once_stored=[])
        try:
            context.campaign.refresh()
            return work(context)
        finally:
            context.close()

    # On the worker's thread

    def _open(self) -> None:
        try:
            campaign = self._context.campaign
        except Refusal as refusal:
            if refusal.message.key in _NO_CAMPAIGN:
                return
            raise
        # Remember the file, in case a second campaign is later put in the folder.
        self._context.location = self._context.location or campaign.database.label
        campaign.keep_spare()
        self.links.keep_in(file_of(campaign))
        self.links.provide(campaign.state().players)
        self._publisher = Publisher(campaign, self.links, self._send)

    def _record(self, command: WebCommand) -> dict[str, object]:
        if not self.has_campaign:
            return self._create(command)

        def run() -> dict[str, object]:
            with self._context.campaign.refreshed():
                call = command.prepared(self._context)
                return reply(call, call.run())

        return self._once(command.id, run)

    def _once(self, id: str | None, record: Callable[[], dict[str, object]]) -> dict[str, object]:
        # The ledger knows a repeated request too, but by then `attack G2` may mean nothing.
        if id in self._replies:
            return self._replies[id]
        try:
            answer = record()
        finally:
            self._opened().publish()
        if id:
            self._replies[id] = answer
            if len(self._replies) > _KEPT_REPLIES:
                del self._replies[next(iter(self._replies))]
        return answer

    def _create(self, command: WebCommand) -> dict[str, object]:
        if command.spec is None or command.spec.name != "init":
            raise Refusal("web.no-campaign")
        call = command.prepared(self._context)
        try:
            answer = reply(call, call.run())
            if call.context.opened:
                self._context.location = (
                    self._context.location or call.context.opened.database.label
                )
        finally:
            call.context.close()
        self._open()
        return answer

    def _poll(self) -> None:
        if not self.has_campaign:
            self._open()
            return
        self._context.campaign.refresh()
        self.links.reload()
        self._opened().publish()

    def _send(self, outgoing: Outgoing) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(flush(outgoing), self._loop)


async def _within(seconds: float, threads: Executor, work: Callable[[], T]) -> T:
    """Raises Busy after that long. Work that has not begun by then is cancelled."""
    try:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(threads, work)
    except TimeoutError:
        raise Busy from None
