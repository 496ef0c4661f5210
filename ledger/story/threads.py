"""Threads: what is still unresolved in the story."""

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_text
from edad.ledger.core.state.campaign import State
from edad.ledger.refusal import Refusal
from edad.ledger.story.events import ThreadClosed, ThreadOpened

# Secret threads have their own series, so that no gap in the table's gives one away.
SECRET_SERIES = "s"


def _next_number(state: State, series: str) -> str:
    numbers = (number.removeprefix(series) for number in state.threads if number.startswith(series))
    return f"{series}{max((int(n) for n in numbers if n.isdigit()), default=0) + 1}"


class OpenThread(Command):
    stored_as = "thread.open.v1"
    text: str
    secret: bool = False

    def decide(self, d: Decision) -> None:
        series = SECRET_SERIES if self.secret else ""
        # It keeps its number when an earlier one is undone.
        [number] = d.resolve("thread", lambda: [_next_number(d.state, series)])
        opened = ThreadOpened(number=number, text=clean_text(self.text, "text"))
        d.emit(opened, GM if self.secret else TABLE)


class CloseThread(Command):
    stored_as = "thread.close.v1"
    thread: str
    text: str | None = None

    @property
    def number(self) -> str:
        return self.thread.strip().lower()

    def decide(self, d: Decision) -> None:
        if (thread := d.state.threads.get(number := self.number)) is None:
            raise Refusal("story.no-such-thread", text=self.thread)
        if not thread.open:
            raise Refusal("story.thread-closed", number=number)
        text = None if self.text is None else clean_text(self.text, "text")
        audience = GM if number.startswith(SECRET_SERIES) else TABLE
        d.emit(ThreadClosed(number=number, thread=thread.text, text=text), audience)
