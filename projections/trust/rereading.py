"""A stream for an audit, which goes over each record several times in a row.

It checks no hash, as the audit has already followed both chains.
"""

from collections.abc import Collection, Iterator
from itertools import chain

from edad.ledger.store.record import Record
from edad.ledger.store.snapshots import KEPT_EVERY
from edad.ledger.store.stream import Stream

_PAGE = 250
# A reader may go this far ahead, and another still fold from the last snapshot that was kept.
AHEAD = 1500
_MOST_PAGES = (KEPT_EVERY + AHEAD) // _PAGE + 4


class Rereading(Stream):
    """Another stream's records up to a position. The latest read are held, and stay decoded."""

    def __init__(self, source: Stream, upto: int) -> None:
        super().__init__(source.database)
        self._source = source
        self._last_stored = source.at(upto) if upto else None
        self._held: dict[int, list[Record]] = {}

    def let_go(self) -> None:
        """A timeline refers to itself, so it would keep the records until Python collects it."""
        self._held.clear()

    def at(self, position: int) -> Record:
        page, index = divmod(position - 1, _PAGE)
        return self._held[page][index] if page in self._held else self._source.at(position)

    def of_kinds(self, kinds: Collection[str], after: int, upto: int) -> list[Record]:
        if all(page in self._held for page in _pages_of(after, upto)):
            return [record for record in self._page(after, upto) if record.kind in kinds]
        return self._source.of_kinds(kinds, after, upto)

    def _page(self, after: int, upto: int, checked: bool = True) -> Iterator[Record]:
        return chain.from_iterable(
            self._read(page)[max(0, after - page * _PAGE) : upto - page * _PAGE]
            for page in _pages_of(after, upto)
        )

    def _read(self, page: int) -> list[Record]:
        if page not in self._held:
            if len(self._held) == _MOST_PAGES:
                del self._held[next(iter(self._held))]
            after, upto = page * _PAGE, min((page + 1) * _PAGE, self.head)
            records = list(self._source._page(after, upto, checked=False))
            # Decoding them in one go is quicker, and no malformed event can pass unread.
            for record in records:
                _ = record.event
            self._held[page] = records
        return self._held[page]


def _pages_of(after: int, upto: int) -> range:
    return range(after // _PAGE, (upto - 1) // _PAGE + 1) if after < upto else range(0)
