"""The keys that turn the pages of an output."""

import typer

# Arrows as Unix terminals send them, then as Windows does.
_FORWARD = ("\x1b[C", "\x1bOC", "\x1b[B", "àM", "\x00M", " ", "\r", "\n", "n", "s")
_BACK = ("\x1b[D", "\x1bOD", "\x1b[A", "àK", "\x00K", "\x7f", "\x08", "p", "b")
_FIRST = ("\x1b[H", "\x1b[1~", "àG", "\x00G", "g")
_LAST = ("\x1b[F", "\x1b[4~", "àO", "\x00O", "G")
_QUIT = ("q", "Q", "\x1b")


def next_page(at: int, last: int) -> int | None:
    """Waits for a key. None when the reader has had enough."""
    try:
        key = typer.getchar()
    except (EOFError, KeyboardInterrupt):
        return None
    if key in _QUIT:
        return None
    if key in _FIRST:
        return 0
    if key in _LAST:
        return last
    return min(max(at + (key in _FORWARD) - (key in _BACK), 0), last)
