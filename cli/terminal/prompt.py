"""The prompt of `edad play`. A refused line never ends it."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style

from edad.cli.language.context import Context
from edad.cli.language.dispatch import HELP_FLAGS
from edad.cli.language.lines import prepare_typed
from edad.cli.language.registry import first_word
from edad.cli.language.shorthand import is_goodbye
from edad.cli.language.words import quoted, split_begun, split_words
from edad.cli.terminal.board import Line, board
from edad.cli.terminal.completion import completions
from edad.cli.terminal.console import complain, print_lines, show
from edad.cli.terminal.streams import piped_lines
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import hide_passwords
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.projections.plain import printable

# These would take over the prompt, or leave it on another campaign.
_NOT_HERE = ("play", "serve", "demo", "init", "restore")
_STYLES = {"bottom-toolbar": "noreverse", "heading": "reverse", "faint": "ansibrightblack"}


def run_line(context: Context, line: str) -> bool:
    """Runs one line, and says whether to go on."""
    try:
        if words := split_words(line):
            if is_goodbye(words):
                return False
            if first_word(words[0]) in _NOT_HERE and set(HELP_FLAGS).isdisjoint(words):
                raise Refusal("usage.shell-only", command=words[0])
            call = prepare_typed(context, line)
            show(call.run(), call.language, as_json=call.json)
    except Refusal as refusal:
        complain(refusal.render(context.language))
    except KeyboardInterrupt:
        complain(Message("usage.interrupted").render(context.language))
    return True


class _Completer(Completer):
    def __init__(self, context: Context) -> None:
        self._context = context

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        before, begun, length = split_begun(document.text_before_cursor.rpartition("; ")[2])
        for word in completions(self._context, before, begun, short=True):
            yield Completion(quoted(word), -length, display=word)


class _PrivateHistory(FileHistory):
    def append_string(self, string: str) -> None:
        # A server's address may hold its password, and a webhook's is one.
        if "://" not in string and hide_passwords(string) == string:
            with suppress(OSError):
                super().append_string(string)


def _history(context: Context) -> History:
    """Kept in the user's own folder: it holds secrets, and the campaign's may be shared."""
    name = sha256(Reader(context.campaign).record(1).full_hash.encode()).hexdigest()[:16]
    file = Path(typer.get_app_dir("edad")) / f"history-{name}.txt"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    except OSError:
        return _PrivateHistory(os.devnull)
    return _PrivateHistory(file)


class _Board:
    """Drawn at each key, so it is worked out only when the campaign or the screen has changed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._drawn_for: object = None
        self._lines: list[Line] = []

    def __call__(self) -> StyleAndTextTuples:
        campaign, language = self._context.campaign, self._context.language
        height, width = get_app().output.get_size()
        try:
            campaign.refresh()
            if (now := (campaign.stream.last, width, height)) != self._drawn_for:
                self._lines = board(campaign.state(), language, width - 1, height)
                self._drawn_for = now
        except Refusal as refusal:
            return [("class:heading", printable(refusal.render(language)))]
        drawn: StyleAndTextTuples = []
        for text, style in self._lines:
            drawn += [(f"class:{style}", text), ("", "\n")]
        return drawn[:-1]


def _typed_lines(context: Context) -> Iterator[str]:
    session = PromptSession[str](
        "edad> ",
        history=_history(context),
        completer=_Completer(context),
        complete_while_typing=False,
        bottom_toolbar=_Board(context),
        style=Style.from_dict(_STYLES),
        refresh_interval=1,
    )
    print_lines([Message("play.welcome")], context.language)
    while True:
        try:
            typed = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        # The board is not drawn on a terminal that does not say where its cursor is.
        context.hints = session.app.renderer.cpr_support != CPR_Support.SUPPORTED
        if typed.strip():
            # Several lines can be pasted at once.
            yield from typed.splitlines()
        elif _in_fight(context):
            yield "."


def _in_fight(context: Context) -> bool:
    with suppress(Refusal):
        return context.campaign.state().open_fight is not None
    return False


def play(context: Context) -> None:
    context.campaign.state()
    context.campaign.keep_spare()
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    for line in _typed_lines(context) if on_terminal else piped_lines():
        if not run_line(context, line):
            break
    # If the file was lost since the last line, this says where the campaign is saved.
    context.campaign.refresh()
