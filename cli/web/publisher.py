"""Tells the open pages what is new in the campaign. Use it on the worker's thread."""

from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import NamedTuple

from edad.cli.web.links import Links
from edad.cli.web.news import News
from edad.cli.web.screens import Screen, Sight
from edad.cli.web.streams import Outgoing, Stream, message
from edad.ledger.campaign import Campaign
from edad.ledger.reading import Reader

_FLUSH_SECONDS = 0.1
_KEPT_SCREENS = 30


class _Rows(NamedTuple):
    """What each screen's log gains, up to a position."""

    upto: int
    gained: dict[Sight, list[str]]


class Publisher:
    def __init__(
        self, campaign: Campaign, links: Links, send: Callable[[Outgoing], Future[None]]
    ) -> None:
        # Replaced whole, so that the event loop may read it.
        self.streams: tuple[Stream, ...] = ()
        self._campaign = campaign
        self._links = links
        self._send = send
        self._screens: dict[Sight, Screen] = {}
        self._rows_sent = self._panels_sent = Reader(campaign).position
        self._drawer = ThreadPoolExecutor(1, "drawer")
        campaign.stream.overlap = self._drawing_rows_ahead

    def screen(self, sight: Sight) -> Screen:
        self._campaign.refresh()
        self.publish()
        if len(self._screens) > _KEPT_SCREENS:
            self._screens = self._watched()
        screen = self._screens.get(sight) or Screen(self._campaign, sight)
        screen.update()
        self._screens[sight] = screen
        return screen

    def join(self, stream: Stream) -> None:
        """A page is sent all that it shows, so it never matters what it missed."""
        whole = self.screen(stream.sight).whole()
        self.streams = (*self.streams, stream)
        self._send([(stream, message({"panels": whole}))])

    def drop(self, gone: Collection[Stream]) -> None:
        self.streams = tuple(stream for stream in self.streams if stream not in gone)

    def publish(self) -> None:
        self._cut_off_revoked()
        head = Reader(self._campaign).position
        if self._rows_sent != head:
            self._send_rows(self._draw_rows())
        if self._panels_sent != head:
            self._send_panels()

    def close(self) -> None:
        self._drawer.shutdown()

    @contextmanager
    def _drawing_rows_ahead(self) -> Iterator[Callable[[], None]]:
        """A commit mostly waits for the disk. The rows are drawn meanwhile, and sent once it holds.

        The drawer has the campaign to itself, as the worker is in the commit or waits here.
        """
        drawing: list[Future[_Rows]] = []

        def begin() -> None:
            if not drawing:
                drawing.append(self._drawer.submit(self._draw_rows))

        try:
            yield begin
        finally:
            wait(drawing)
        # The entries are stored, so a fault in telling them is left for `publish` to meet.
        if drawing and not drawing[0].exception():
            self._cut_off_revoked()
            self._send_rows(drawing[0].result())

    def _watched(self) -> dict[Sight, Screen]:
        return {stream.sight: self._screens[stream.sight] for stream in self.streams}

    def _cut_off_revoked(self) -> None:
        secrets = self._links.secrets
        if revoked := [s for s in self.streams if secrets.get(s.sight.viewer) != s.secret]:
            self.drop(revoked)
            self._send([(stream, None) for stream in revoked])

    def _draw_rows(self) -> _Rows:
        news, gained = News.since(self._campaign, self._rows_sent), {}
        for sight, screen in self._watched().items():
            # A log that gains nothing is read afresh with the panels, where a fault is dealt with.
            with suppress(Exception):
                if (rows := screen.rows_for(news)) is not None:
                    gained[sight] = rows
        return _Rows(news.upto, gained)

    def _send_rows(self, rows: _Rows) -> None:
        self._rows_sent = rows.upto
        for sight, gained in rows.gained.items():
            self._screens[sight].add_rows(gained, rows.upto)
        made = {sight: message({"entries": new}) for sight, new in rows.gained.items() if new}
        if made:
            # A busy thread would hold up each connection's write.
            wait([self._send_to(made)], _FLUSH_SECONDS)

    def _send_panels(self) -> None:
        news = News.since(self._campaign, self._panels_sent)
        self._panels_sent = news.upto
        if news.changes_state:
            self._links.provide(self._campaign.state().players)
        made: dict[Sight, bytes | None] = {}
        for sight, screen in self._watched().items():
            try:
                if changed := screen.redraw(news):
                    made[sight] = message({"panels": changed})
            except Exception:
                # The entry is recorded, and the other screens are sound. These pages connect
                # again, and meet the fault then if it lasts.
                self._screens[sight] = Screen(self._campaign, sight)
                made[sight] = None
        if made:
            self._send_to(made)

    def _send_to(self, made: Mapping[Sight, bytes | None]) -> Future[None]:
        return self._send([(s, made[s.sight]) for s in self.streams if s.sight in made])
