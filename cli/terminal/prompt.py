"""The prompt of `edad play`. A refused line never ends it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from edad.cli.language.context import Context
from edad.cli.language.dispatch import HELP_FLAGS
from edad.cli.language.lines import prepare_typed
from edad.cli.language.registry import first_word
from edad.cli.language.shorthand import is_goodbye
from edad.cli.language.words import quoted, split_begun, split_words
from edad.cli.terminal.completion import completions
from edad.cli.terminal.console import complain, print_lines, show
from edad.cli.terminal.streams import piped_lines
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Joined, Message, render
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.projections.narration.story import chapter_title
from edad.projections.plain import printable

# These would take over the prompt, or leave it on another campaign.
_NOT_HERE = ("play", "serve", "demo", "init", "restore")


def status_line(state: State) -> Joined:
    """The session, the round and who acts."""
    session = state.open_session
    title = chapter_title("session", session.number, session.title) if session else None
    parts: list[object] = [state.name, title or Message("play.no-session")]
    if fight := state.open_fight:
        round = Message(load_system(state.system).fights.round_word)
        parts += [chapter_title("fight", fight.number, fight.name), Joined([round, fight.round])]
        acting = [state.character(who).name for who in fight.may_act]
        parts.append(Message("play.acting", who=acting) if acting else Message("play.next"))
    return Joined(parts, " · ")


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
        before, begun, length = split_begun(document.text_before_cursor)
        for word in completions(self._context, before, begun, short=True):
            yield Completion(quoted(word), -length, display=word)


class _PrivateHistory(FileHistory):
    def store_string(self, string: str) -> None:
        # A server's address may hold its password.
        if "://" not in string:
            with suppress(OSError):
                super().store_string(string)


def _history(context: Context) -> History:
    """Kept in the user's own folder: it holds secrets, and the campaign's may be shared."""
    name = sha256(Reader(context.campaign).record(1).full_hash.encode()).hexdigest()[:16]
    file = Path(typer.get_app_dir("edad")) / f"history-{name}.txt"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return _PrivateHistory(file)


def _typed_lines(context: Context) -> Iterator[str]:
    def toolbar() -> str:
        try:
            context.campaign.refresh()
            return printable(render(status_line(context.campaign.state()), context.language))
        except Refusal as refusal:
            return printable(refusal.render(context.language))

    session = PromptSession[str](
        "edad> ",
        history=_history(context),
        completer=_Completer(context),
        complete_while_typing=False,
        bottom_toolbar=toolbar,
        refresh_interval=1,
    )
    print_lines([Message("play.welcome")], context.language)
    while True:
        try:
            # Several lines can be pasted at once.
            yield from session.prompt().splitlines()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def play(context: Context) -> None:
    context.campaign.state()
    context.campaign.keep_spare()
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    for line in _typed_lines(context) if on_terminal else piped_lines():
        if not run_line(context, line):
            break
    # If the file was lost since the last line, this says where the campaign is saved.
    context.campaign.refresh()
