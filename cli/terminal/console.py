"""Prints and asks. Colour and wrapping are only for a real terminal."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence

import typer

from edad.cli.language.output import Columns, Output, Style, Verbatim, faint, layout
from edad.cli.terminal.bar import erase_bar
from edad.cli.terminal.streams import reader_left, silence
from edad.ledger.core.faces import Wanted
from edad.ledger.core.numbers import whole
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.plain import printable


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
        if on_terminal:
            erase_bar()
            text = printable(text) if exact else _fitted(printable(text))
        if colour and style != "plain":
            typer.echo(_coloured(text, style))
        else:
            sys.stdout.write(text + "\n")
    sys.stdout.flush()


def show(output: Output, language: str, as_json: bool = False) -> None:
    try:
        if as_json:
            print(*output.json_pieces(language), sep="", flush=True)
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
    from edad.cli.terminal.keys import next_page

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
