"""Records what a control's form says, once any question about it is answered."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from edad.cli.files.backups import BACKED_UP
from edad.cli.language.call import Call
from edad.cli.language.commands import session
from edad.cli.language.context import Context
from edad.cli.language.output import Output, Styled
from edad.cli.language.shorthand.undoing import request_of
from edad.cli.web.controls import Form, Question
from edad.cli.web.fields import Fields, request_id
from edad.cli.web.page_context import PageContext
from edad.cli.web.plain_words import plainly
from edad.ledger.campaign import Campaign
from edad.ledger.characters.sheet_commands import ExtendCatalogue
from edad.ledger.core.audience import TABLE, Audience
from edad.ledger.core.command import Command
from edad.ledger.entries.commands import Correct
from edad.ledger.fights.commands import JoinFight, StartFight
from edad.ledger.messages import Joined, Message, render
from edad.ledger.refusal import Refusal
from edad.ledger.story.commands import EndSession
from edad.projections.play.preview import preview
from edad.projections.rules.catalogue import changes_since

# The commands that do more than record, such as make a backup.
_HANDLERS: dict[type[Command], Callable[[Call], Output]] = {EndSession: session.end}
# The warnings that are asked about beforehand.
_ASKED_FIRST = ("karma.debt", "karma.worthless", "character.secret-sheet-copied")


@dataclass(frozen=True)
class SentForm:
    """A control's form as a page sent it."""

    viewer: Audience
    language: str
    fields: Fields

    @property
    def id(self) -> str | None:
        return request_id(self.viewer, dict(self.fields).get("request"), self.fields)

    def draw(self, context: Context, stop: Refusal | Question | None = None) -> str:
        return self._form(context).draw(stop)

    def record(self, context: Context) -> dict[str, object]:
        """What stops it comes back in the form, with all that was typed."""
        own = replace(context, language=self.language, sender=self.viewer, once_stored=[])
        try:
            output = Call(own, self._record, self.language, request=self.id).run()
        except (Refusal, Question) as stop:
            if isinstance(stop, Refusal) and stop.is_of_storage:
                raise
            return {"ok": False, "lines": [], "html": self.draw(context, stop)}
        warnings = [plainly(warning, self.language) for warning in output.warnings]
        told = f"[{_told(output, 'entry', self.language)}] {_told(output, 'text', self.language)}"
        lines = [(text, "plain") for text in (told, *_backup_made(output, self.language))]
        return {"ok": True, "lines": [*lines, *((text, "warned") for text in warnings)]}

    def _form(self, context: Context) -> Form:
        return Form(PageContext(context.campaign, self.viewer, self.language), self.fields)

    def _record(self, call: Call) -> Output:
        """A question leaves the batch with nothing recorded. The pages hear before the sender."""
        tell = call.context.campaign.batch(partial(self._send, call))
        return tell()

    def _send(self, call: Call) -> Callable[[], Output]:
        form, campaign = self._form(call.context), call.context.campaign
        command, asks = form.command(), form.offer.asks
        if asks and isinstance(command, Correct):
            _require_answer(form, Question(asks, _restated(call, command), [], command))
            return _sent(call, command).tell
        if isinstance(command, ExtendCatalogue):
            before = form.page.system.catalogue.listings(form.page.state)
            sent = _sent(call, command)
            figures = [render(one, self.language, "^") for one in changes_since(call.view, before)]
            _require_answer(form, Question(asks, figures, [], command))
            return sent.tell
        # A fight's form says that it names them, and each NPC is ticked.
        musters = isinstance(command, StartFight | JoinFight)
        unmet = _unmet(campaign) if form.page.is_gm and not musters else {}
        sent = _sent(call, command)
        warnings = [plainly(w, self.language) for w in sent.warnings if w.key in _ASKED_FIRST]
        if met := [name for who, name in unmet.items() if campaign.state(TABLE).find(who)]:
            warnings.append(Message("web.play.names-npcs", names=met).render(self.language))
        if asks or warnings:
            output = sent.tell()
            # To show how the dice fell would give a free try.
            told = "" if output.to_data().get("rolls") else _told(output, "text", self.language)
            _require_answer(form, Question(asks, told.splitlines(), warnings, command))
        if then := form.offer.then:
            request = call.request and request_of(call.request, 1)
            sent.warnings.extend(replace(call, request=request).send(then).warnings)
        return sent.tell


class _Sent(NamedTuple):
    """`tell` words the outcome, with those warnings."""

    warnings: list[Message]
    tell: Callable[[], Output]


def _sent(call: Call, command: Command) -> _Sent:
    if handler := _HANDLERS.get(type(command)):
        output = handler(call)
        return _Sent(output.warnings, lambda: output)
    receipt = call.send(command)
    return _Sent(receipt.warnings, partial(call.acknowledge, receipt))


def _unmet(campaign: Campaign) -> dict[str, str]:
    """The names of the NPCs that the table has never heard of."""
    known = campaign.state(TABLE)
    return {c.id: c.name for c in campaign.state().on_stage() if not known.find(c.id)}


def _require_answer(form: Form, question: Question) -> None:
    if form.sent.get("confirmed") != question.mark:
        raise question


def _restated(call: Call, correction: Correct) -> list[str]:
    """Each entry as it reads and as it would, unless that hangs on a die yet to be rolled."""
    found = preview(call.view, call.context.campaign.rehearse(partial(call.send, correction)))
    if found.draws_dice:
        return [Message("web.play.new-dice").render(call.language)]
    lines = [
        Joined([f"[{entry}]", Message(key, text=Joined(told))])
        for entry, before, after in found.restated
        for key, told in (("screen.preview.before", before), ("screen.preview.after", after))
    ]
    return [render(line, call.language) for line in (*lines, *found.balances)]


def _backup_made(output: Output, language: str) -> list[str]:
    said = (line.text for line in output.lines if isinstance(line, Styled))
    return [plainly(m, language) for m in said if isinstance(m, Message) and m.key == BACKED_UP]


def _told(output: Output, part: str, language: str) -> str:
    return render(output.to_data().get(part), language)
