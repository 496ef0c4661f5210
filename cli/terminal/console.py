"""The terminal itself. Colour and progress bars appear only on a real one."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

import typer

from edad.cli.language.output import Columns, Output, Style, Verbatim, faint, layout
from edad.cli.terminal.keys import next_page
from edad.cli.terminal.streams import reader_left, silence
from edad.ledger.core.faces import Wanted
from edad.ledger.core.numbers import whole
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.plain import printable

# No bar for fewer steps than this: the work would end before it could be read.
_WORTH_A_BAR = 20_000
# In seconds. A search that ends sooner shows no bar at all.
_REDRAWN_EVERY = 0.1
_ERASE_LINE = "\r\x1b[K"
# Held while a bar is shown, so that nested work does not draw a second one.
_BAR = Lock()


def _coloured(text: str, style: Style) -> str:
    return typer.style(
        text,
        bold=style == "heading" or None,
        dim=style in ("faint", "struck") or None,
        strikethrough=style == "struck" or None,
    )


def _fitted(text: str) -> str:
    from shutil import get_terminal_size

    from edad.cli.terminal.wrapping import wrapped

    width = get_terminal_size().columns - 1
    return "\n".join(part for line in text.split("\n") for part in wrapped(line, width))


def print_lines(lines: Iterable[object], language: str) -> None:
    on_terminal = sys.stdout.isatty()
    colour = on_terminal and "NO_COLOR" not in os.environ
    # A table or an export keeps its own lines.
    laid_out = (
        (text, style, isinstance(line, Columns | Verbatim))
        for line in lines
        for text, style in layout([line], language)
    )
    for text, style, exact in laid_out:
        if on_terminal and _BAR.locked():
            typer.echo(_ERASE_LINE, nl=False)
        if on_terminal:
            text = printable(text) if exact else _fitted(printable(text))
        if colour and style != "plain":
            typer.echo(_coloured(text, style))
        else:
            sys.stdout.write(text + "\n")
    sys.stdout.flush()


def show(output: Output, language: str, as_json: bool = False) -> None:
    try:
        if as_json:
            print(output.to_json(language), flush=True)
        elif output.pages:
            _step_through(output.pages, language)
        else:
            print_lines(output.lines, language)
    except OSError as error:
        silence(sys.stdout)
        if entry := output.recorded:
            # Not a refusal, which would have the entry typed again.
            unshown = Message("usage.unshown", entry=entry, cause=error.strerror)
            complain(unshown.render(language), "yellow")
        elif not reader_left(error):
            raise Refusal("usage.no-output", cause=error.strerror) from None
    for warning in () if as_json else output.warnings:
        complain(Message("usage.warning", text=warning).render(language), "yellow")


def _step_through(pages: Sequence[Callable[[], Iterable[object]]], language: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("usage.needs-terminal")
    at: int | None = 0
    while at is not None:
        keys = faint(Message("screen.step-keys", number=at + 1, count=len(pages)))
        # Clears the screen. Typer's echo makes it work on an old Windows console too.
        typer.echo("\x1b[2J\x1b[H", nl=False)
        print_lines([*pages[at](), "", keys], language)
        at = next_page(at, len(pages) - 1)


def complain(text: str, colour: str = "red") -> None:
    try:
        if sys.stderr.isatty() and "NO_COLOR" not in os.environ:
            typer.secho(_fitted(printable(text)), fg=colour, err=True)
        else:
            print(printable(text), file=sys.stderr)
    except OSError:
        silence(sys.stderr)


def ask(question: str) -> str:
    try:
        return input(f"{printable(question)} ")
    except EOFError:
        raise KeyboardInterrupt from None


def ask_face(die: Wanted, language: str) -> int | None:
    """Asks until the face is a possible one. An empty answer has the die rolled."""
    question = Message("dice.ask", die=die.describe()).render(language)
    while True:
        print(printable(question), end=" ", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            raise Refusal("dice.missing", die=die.describe())
        try:
            return die.checked(whole(answer.strip(), die.describe())) if answer.strip() else None
        except Refusal as refusal:
            complain(refusal.render(language))


@contextmanager
def progress_bar(label: str, total: int, prints: bool) -> Iterator[Callable[[int], None]]:
    # Text that scrolls past on the screen shows the progress by itself.
    needless = total < _WORTH_A_BAR or (prints and sys.stdout.isatty())
    if needless or not sys.stderr.isatty() or not _BAR.acquire(blocking=False):
        yield lambda done: None
        return
    bar = typer.progressbar(length=total, label=label, file=sys.stderr)
    due, shown = time.monotonic() + _REDRAWN_EVERY, False

    def advance(done: int) -> None:
        nonlocal due, shown
        if (now := time.monotonic()) >= due:
            due, shown = now + _REDRAWN_EVERY, True
            bar.update(done - bar.pos)

    try:
        yield advance
        if shown:
            bar.update(total - bar.pos)
    finally:
        _BAR.release()
        if shown:
            bar.render_finish()
