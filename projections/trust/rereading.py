"""A stream for an audit, which goes over each record several times in a row."""

from collections.abc import Collection, Iterator

from edad.ledger.store.record import Record
from edad.ledger.store.snapshots import KEPT_EVERY
from edad.ledger.store.stream import Stream

_PAGE = 250
# A reader may go this far ahead, and another still fold from the last snapshot that was kept.
AHEAD = 3000
_MOST_PAGES = (KEPT_EVERY + AHEAD) // _PAGE + 4


class Rereading(Stream):
    """Another stream's records up to a position. The latest read are held, checked and decoded."""

    def __init__(self, source: Stream, upto: int) -> None:
        super().__init__(source.database)
        self._source = source
        self._last_stored = source.at(upto) if upto else None
        self._held: dict[int, list[Record]] = {}

    def at(self, position: int) -> Record:
        page, index = divmod(position - 1, _PAGE)
        return self._held[page][index] if page in self._held else self._source.at(position)

    def of_kinds(self, kinds: Collection[str], after: int, upto: int) -> list[Record]:
        if all(page in self._held for page in _pages_of(after, upto)):
            return [record for record in self._page(after, upto) if record.kind in kinds]
        return self._source.of_kinds(kinds, after, upto)

    def _page(self, after: int, upto: int, checked: bool = True) -> Iterator[Record]:
        for page in _pages_of(after, upto):
            start = page * _PAGE
            if page not in self._held:
                if len(self._held) == _MOST_PAGES:
                    del self._held[next(iter(self._held))]
                self._held[page] = list(
                    self._source._page(start, min(start + _PAGE, self.head), True)
                )
            yield from self._held[page][max(0, after - start) : upto - start]


def _pages_of(after: int, upto: int) -> range:
    return range(after // _PAGE, (upto - 1) // _PAGE + 1) if after < upto else range(0)
