"""What the title of a column means, by its usual spellings or by what the GM said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from edad.ledger.core.names import normalise
from edad.ledger.messages import Typed, has, spellings
from edad.ledger.refusal import Refusal

IGNORE = "ignore"
_DECORATION = re.compile(r"\(.*\)|\[.*\]|[?:*.]")


@dataclass
class Hints:
    """What the GM said of a file. `columns` and `names` are the two sides of each option."""

    columns: Sequence[tuple[str, str]] = ()
    names: Sequence[tuple[str, str]] = ()
    sheet: str | None = None
    month_first: bool = False
    sides: int | None = None
    # For a file that does not say which rolls were hidden: none was.
    public: bool = False


def _plain(title: str) -> str:
    return normalise(_DECORATION.sub(" ", title).strip() or title)


def _label(kind: str, id: str) -> str:
    """Columns that several kinds of file have are spelled once."""
    return own if has(own := f"import.{kind}.{id}") else f"import.column.{id}"


@cache
def _spellings(kind: str, id: str) -> list[str]:
    """The likeliest first."""
    return [_plain(name) for name in (*spellings(_label(kind, id)), id)]


def is_for_the_table(sheet: str) -> bool:
    """A workbook's sheet named "Secret rolls" is not read along with the others."""
    words = (word.removesuffix("s") for word in _plain(sheet).split())
    return not any(says(word, "column", "private") for word in words)


def says(cell: str, kind: str, id: str) -> bool:
    return _plain(cell) in _spellings(kind, id)


@dataclass
class Layout:
    """The columns that one kind of file may have."""

    kind: str
    ids: tuple[str, ...]
    hints: Hints

    def id_of(self, title: str) -> str | None:
        return next((id for id in self.ids if says(title, self.kind, id)), None)

    def typed(self, id: str) -> Typed:
        """The field as `--column` takes it, in the reader's language."""
        return Typed(_label(self.kind, id), id)

    def score(self, titles: list[str]) -> int:
        """How much a row looks like the header."""
        hinted = {normalise(side) for pair in self.hints.columns for side in pair}
        found = {
            self.id_of(t) or (normalise(t) in hinted and t) for t in titles if 0 < len(t) < 100
        }
        return sum(map(bool, found))

    def hinted(self, header: list[str]) -> dict[int, str]:
        """What `--column` says of each position. FIELD=HEADER is understood either way round."""
        titles = [normalise(title) for title in header]
        found = {}
        for what, title in self.hints.columns:
            is_header = normalise(what) in titles and not self._meant(what)
            if is_header and (self._meant(title) or normalise(title) not in titles):
                what, title = title, what
            if normalise(title) in titles:
                index = titles.index(normalise(title))
            elif re.fullmatch("#[1-9][0-9]{0,3}", title):
                index = int(title[1:]) - 1
            else:
                raise Refusal("import.no-such-column", column=title, known=[t for t in header if t])
            found[index] = self._meant(what) or what
        return found

    def _meant(self, what: str) -> str | None:
        return IGNORE if says(what, "column", IGNORE) else self.id_of(what)

    def rank(self, id: str, title: str) -> tuple[int, bool]:
        """The likeliest spelling comes first, and "Time" before "Time (old)"."""
        return _spellings(self.kind, id).index(_plain(title)), "(" in title or "[" in title
