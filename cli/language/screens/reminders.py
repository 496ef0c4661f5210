"""Threads and prepared notes. They come from the state, so showing them reads no table."""

from collections.abc import Iterable

from edad.cli.language.output import Hanging, Output
from edad.ledger.core.state.story import Prepared, Thread
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title, note_text


def threads_screen(threads: Iterable[Thread]) -> Output:
    lines: list[object] = []
    data = []
    for thread in threads:
        secret = not thread.number.isdigit()
        since = thread.session and chapter_title("session", thread.session, None)
        closed = not thread.open and Message("memory.closed")
        told = [aside(thread.text, since, secret and Message("told.fate.secret"), closed)]
        told += [Joined(["→", thread.outcome])] if thread.outcome else []
        lines.append(Hanging(f"{thread.number}.", told, "plain" if thread.open else "faint"))
        number = thread.number if secret else int(thread.number)
        facts = {"text": thread.text, "open": thread.open, "outcome": thread.outcome}
        data.append({"number": number, **facts, "session": thread.session, "secret": secret})
    return Output({"threads": data}, lines)


def prepared_screen(notes: Iterable[Prepared]) -> Output:
    lines, data = [], []
    for note in notes:
        mark = note.hidden and Message("told.fate.secret")
        lines.append(Hanging("-", [aside(note_text(note), mark)]))
        data.append({"text": note.text, "subject": note.subject, "secret": note.hidden})
    return Output({"prepared": data}, lines)
