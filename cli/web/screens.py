"""What one viewer's pages show of one place. It is made once, however many are open."""

from typing import NamedTuple

from edad.cli.web.log_rows import LogRows
from edad.cli.web.news import News
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Follows
from edad.cli.web.places import place_of
from edad.cli.web.rendering import macros
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import Audience
from edad.ledger.core.names import CharacterId
from edad.ledger.store.record import Record


class Sight(NamedTuple):
    """What tells one screen from another. `query` names the place, and whatever it reads."""

    viewer: Audience
    language: str
    query: tuple[tuple[str, str], ...] = ()


class Screen:
    """It catches up in two steps: the log's new rows, which are quick, then the panels."""

    def __init__(self, campaign: Campaign, sight: Sight) -> None:
        self._campaign = campaign
        self._sight = sight
        self._place = place_of(sight.viewer, dict(sight.query))
        self._log = LogRows()
        self._position = 0
        self._panels: dict[str, str] = {}
        self._follows: dict[str, Follows] = {}
        self._own: set[CharacterId] = set()

    def whole(self) -> dict[str, str]:
        return self._panels | ({"log": self._log.html} if self._place.has_log else {})

    def update(self) -> None:
        news = News.since(self._campaign, self._position)
        if (rows := self.rows_for(news)) is not None:
            self.add_rows(rows, news.upto)
        self.redraw(news)

    def rows_for(self, news: News) -> list[str] | None:
        """None when there is no log to add to. It changes nothing: the news may not be stored."""
        return self._log.rows_for(self._page(news), news) if self._place.has_log else None

    def add_rows(self, rows: list[str], upto: int) -> None:
        self._log.add(rows, upto)

    def redraw(self, news: News) -> dict[str, str]:
        """Draws only the panels that follow what is new, and gives only those that differ."""
        page, seen = self._page(news), news.seen_by(self._sight.viewer, self._position)
        if seen is None or any(record.changes_state for record in seen):
            seen = seen if page.own_ids == self._own else None
            self._own = page.own_ids
        before = self.whole()
        self._panels |= self._draw(page, seen)
        if self._place.has_log and self._log.position != news.upto:
            self._log.read_afresh(page)
        self._position = news.upto
        return {name: html for name, html in self.whole().items() if html != before.get(name)}

    def _page(self, news: News) -> PageContext:
        viewer, language, query = self._sight
        return PageContext(self._campaign, viewer, language, dict(query), news.shared)

    def _draw(self, page: PageContext, seen: list[Record] | None) -> dict[str, str]:
        drawn = {}
        for name in self._place.panels:
            if seen is None or any(self._follows[name](record, self._own) for record in seen):
                drawn[name], self._follows[name] = self._place.draw(name, page)
        if seen is None or any(record.kind.startswith("story.") for record in seen):
            drawn["heading"] = str(macros("parts.html", page.language).heading(page.state))
        return drawn
