"""A command that a page sent as words, and its output as the page shows it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.dispatch import find_command, prepare
from edad.cli.language.lines import prepare_typed, reply_lines, warning_lines
from edad.cli.language.output import Output, layout
from edad.cli.language.registry import Spec
from edad.cli.web.fields import request_id
from edad.ledger.core.audience import Audience
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal, RuleBroken

_MOST_LINES = 2000


@dataclass(frozen=True)
class WebCommand:
    """A command from a page. `request` is the same when the page sends it again."""

    viewer: Audience
    language: str
    words: list[str]
    request: str | None = None
    # As it was typed at the console, where the short forms of the prompt work too.
    line: str | None = None

    @cached_property
    def spec(self) -> Spec | None:
        """None for help, and for whatever else does not begin with a command."""
        try:
            return find_command(self.words)[0][0] if self.words else None
        except Refusal:
            return None

    @property
    def only_reads(self) -> bool:
        return self.spec is not None and not self.spec.writes

    @property
    def id(self) -> str | None:
        return request_id(self.viewer, self.request, self.words)

    def prepared(self, context: Context) -> Call:
        """The command in the sender's own context, which shares the given one's campaign."""
        if not self.words:
            raise Refusal("web.no-command")
        own = Context(self.language, context.location, context.chance, self.viewer, confined=True)
        own.opened = context.opened
        # With no campaign yet, only `init` can run, and it has no short form.
        line = self.line if own.opened else None
        call = prepare_typed(own, line) if line and line.strip() else prepare(own, self.words)
        call.request = self.id
        return call


def reply(call: Call, output: Output) -> dict[str, object]:
    """Lines of plain text, each with its style, which the page sets as text."""
    language = call.language
    lines: list[tuple[str, str]] = list(islice(reply_lines(call, output), _MOST_LINES + 1))
    if lines[_MOST_LINES:]:
        lines[_MOST_LINES] = (Message("web.cut", most=_MOST_LINES).render(language), "warned")
    lines += ((text, "warned") for text in warning_lines(call, output))
    return {"ok": not output.status, "lines": lines}


def refused(refusal: Refusal, language: str) -> dict[str, object]:
    lines = [(text, "refused") for text, _ in layout(refusal.lines(), language)]
    return {"ok": False, "lines": lines, "may_overrule": isinstance(refusal, RuleBroken)}
