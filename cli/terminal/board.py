"""The fight, as it stays on the screen under the line being typed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from edad.cli.language.output import Columns, Style, layout
from edad.cli.language.screens.fight import fighters_table, stack_lines
from edad.cli.terminal.wrapping import wrapped
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Joined, Message, render
from edad.projections.fights.frames import Frame, frame_of
from edad.projections.narration.story import chapter_title

Line = tuple[str, Style]
_GUTTER = "  │ "
_LEAST_ROWS = 3
_SHORT_TITLE = 10


def status_line(state: State) -> Joined:
    """The fight and its round, the session, and the campaign."""
    session = state.open_session
    title = chapter_title("session", session.number, session.title) if session else None
    parts: list[object] = [state.name, title or Message("play.no-session")]
    if fight := state.open_fight:
        round = Message(load_system(state.system).fights.round_word)
        parts[:0] = [chapter_title("fight", fight.number, fight.name), Joined([round, fight.round])]
    return Joined(parts, " · ")


def board(state: State, language: str, width: int, height: int) -> list[Line]:
    """It leaves about half of the screen to the answers."""

    def lines(values: Sequence[object], style: Style = "plain") -> list[Line]:
        texts = (text for text, _ in layout(values, language))
        return [(part, style) for text in texts for part in wrapped(text, width)]

    [(status, _)] = layout([status_line(state)], language)
    title: Line = (_clipped(status, width).ljust(width), "heading")
    if not state.open_fight:
        return [title]
    frame = frame_of(state)
    fallen = [f.name for f in frame.fighters.values() if f.present and f.down]
    below = [
        *lines([Message("play.down", names=fallen)] if fallen else [], "faint")[:1],
        *lines([*stack_lines(frame), *frame.notes])[-3:],
        *lines([Joined(frame.hints())]),
    ]
    rows = max(_LEAST_ROWS, height // 2 - len(below) - 2)
    return [title, *_fighters(frame, language, width, rows), *below]


def _fighters(frame: Frame, language: str, width: int, rows: int) -> list[Line]:
    """In the first layout that is narrow enough or, failing that, the last one, cut."""
    texts: list[str] = []
    for table, columns in _layouts(frame, language, rows):
        if max(map(len, texts := _side_by_side(table, columns, language))) <= width:
            break
    return [(_clipped(t, width), "plain" if n else "faint") for n, t in enumerate(texts)]


def _layouts(frame: Frame, language: str, rows: int) -> Iterator[tuple[Columns, int]]:
    """The fullest first: everyone, side by side; with no sides and short titles; the next few."""
    table = fighters_table(frame, fallen=False)
    everyone = len(table.rows)
    if not (count := -(-everyone // rows)):
        return
    yield table, count
    table = fighters_table(frame, fallen=False, sides=False)
    titles = [_clipped(render(title, language), _SHORT_TITLE) for title in table.header]
    table = table._replace(header=titles)
    yield table, count
    first = next((at for at, row in enumerate(table.rows) if row[0]), 0)
    for columns in range(count - 1, 0, -1):
        shown = [*table.rows[first:], *table.rows[:first]][: columns * rows - 1]
        more = ("", Message("play.more", count=everyone - len(shown)))
        yield table._replace(rows=[*shown, more]), columns


def _side_by_side(table: Columns, columns: int, language: str) -> list[str]:
    tall = -(-len(table.rows) // columns)
    blocks = []
    for start in range(0, len(table.rows), tall):
        part = table._replace(rows=table.rows[start : start + tall])
        texts = [text for text, _ in layout([part], language)]
        blocks.append([text.ljust(max(map(len, texts))) for text in texts])
    return [_GUTTER.join(cells).rstrip() for cells in zip_longest(*blocks, fillvalue="")]


def _clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
