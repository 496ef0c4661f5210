"""What a command gives back, before it has a language or a screen."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from edad.ledger.messages import Joined, Message, render
from edad.projections.plain import printable

Style = Literal["plain", "heading", "faint", "struck"]
_CONTROLS = re.compile("[\x7f-\x9f\u2028\u2029]")
_ITEMS_A_PIECE = 1000


class Styled(NamedTuple):
    text: object
    style: Style


class Hanging(NamedTuple):
    """Lines under a label, such as an entry's number."""

    label: str
    lines: Sequence[object]
    style: Style = "plain"


class Columns(NamedTuple):
    """Columns of numbers are set to the right."""

    rows: Sequence[Sequence[object]]
    header: Sequence[object] = ()
    indent: int = 2
    # The least width of the first column, to align several tables.
    first_width: int = 0


class Verbatim(NamedTuple):
    """A line of an export, which its format has already made safe."""

    text: str


@dataclass
class Output:
    """`data` is what `--json` prints; a function, when it is costly to make."""

    data: dict[str, object] | Callable[[], dict[str, object]]
    lines: Iterable[object] = ()
    warnings: list[Message] = field(default_factory=list)
    status: int = 0
    # In place of `lines`, for a reader who goes forward and back. Each is made when it is shown.
    pages: Sequence[Callable[[], Iterable[object]]] = ()

    @property
    def recorded(self) -> object:
        """The entry that the command made, if it made one."""
        data = self.data if isinstance(self.data, dict) else {}
        return data.get("entry") if "rolls" in data and not data.get("dry_run") else None

    def extended(self, data: Mapping[str, object], lines: Iterable[object] = ()) -> "Output":
        return replace(self, data={**self.to_data(), **data}, lines=[*self.lines, *lines])

    def to_data(self) -> dict[str, object]:
        return self.data() if callable(self.data) else self.data

    def to_json(self, language: str) -> str:
        return "".join(self.json_pieces(language))

    def json_pieces(self, language: str) -> list[str]:
        """For printing one by one: joining a long answer would hold it twice in memory."""
        # A long list may hold one message many times. Those of one key hash alike, hence the id.
        text_of = lru_cache(maxsize=1024)(lambda _, message: render(message, language))

        def plain(value: object) -> object:
            if isinstance(value, Decimal):
                return int(value) if value == int(value) else float(value)
            if isinstance(value, Message | Joined):
                return text_of(id(value), value)
            # The items of a long list are made one at a time, as they are written.
            if to_json := getattr(value, "to_json", None):
                return to_json()
            raise TypeError(type(value))

        encode = json.JSONEncoder(ensure_ascii=False, default=plain).encode
        return [
            _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", piece)
            for piece in _in_pieces(self.to_data(), encode)
        ]


def _in_pieces(data: dict[str, object], encode: Callable[[object], str]) -> Iterator[str]:
    """The encoder's own `iterencode` does this too, but in Python, and several times slower."""
    yield "{"
    for index, (key, value) in enumerate(data.items()):
        yield f"{', ' if index else ''}{encode(key)}: "
        if isinstance(value, list) and value:
            for start in range(0, len(value), _ITEMS_A_PIECE):
                items = encode(value[start : start + _ITEMS_A_PIECE])[1:-1]
                yield (", " if start else "[") + items
            yield "]"
        else:
            yield encode(value)
    yield "}"


def heading(text: object) -> Styled:
    return Styled(text, "heading")


def faint(text: object) -> Styled:
    return Styled(text, "faint")


def layout(lines: Iterable[object], language: str) -> Iterator[tuple[str, Style]]:
    """Each line of text, with its style."""

    def text(value: object) -> str:
        return printable(render(value, language))

    for line in lines:
        if isinstance(line, Verbatim):
            yield line.text, "plain"
        elif isinstance(line, Styled):
            yield text(line.text), line.style
        elif isinstance(line, Hanging):
            # Indenting every line keeps a note from passing itself off as another entry.
            label = text(line.label)
            for part in "\n".join(map(text, line.lines)).split("\n"):
                yield f"{label} {part}".rstrip(), line.style
                label = " " * len(label)
        elif isinstance(line, Columns):
            yield from _columns(line, lambda value: text(value).replace("\n", " "))
        else:
            yield text(line), "plain"


class Figure(NamedTuple):
    """A cell that is set to the right though it is not a plain number."""

    value: object


_NUMBERS = (int, Decimal, Figure)


def signed(amount: int | Decimal) -> Figure:
    return Figure(Message("told.signed", amount=amount))


def _columns(table: Columns, text: Callable[[object], str]) -> Iterator[tuple[str, Style]]:
    rows = [table.header, *table.rows] if table.header else list(table.rows)
    cells = [[text(c.value if isinstance(c, Figure) else c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    widths[:1] = [max(width, table.first_width) for width in widths[:1]]
    right = {i for row in table.rows for i, c in enumerate(row) if isinstance(c, _NUMBERS)}
    pads = [str.rjust if i in right else str.ljust for i in range(len(widths))]
    for index, row in enumerate(cells):
        padded = [pad(cell, width) for cell, pad, width in zip(row, pads, widths, strict=False)]
        style: Style = "faint" if table.header and index == 0 else "plain"
        yield (" " * table.indent + "  ".join(padded)).rstrip(), style
