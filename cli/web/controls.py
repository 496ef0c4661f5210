"""The form of one offer: drawn, filled in, and recorded. No command has a form of its own.

offer        the control's address
target       one of its targets; there may be several
value:ID     a parameter; there may be several, for one that takes several
die:ID       the face of a real die
force        the GM's reason to overrule a rule
confirmed    what was asked, as the form that asked it gave it
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from typing import NamedTuple

from pydantic import ValidationError

from edad.cli.language.call import Call
from edad.cli.language.commands import session
from edad.cli.language.context import Context
from edad.cli.language.output import Output
from edad.cli.language.shorthand.undoing import request_of
from edad.cli.web.page_context import Control, PageContext
from edad.cli.web.plain_words import plainly
from edad.cli.web.rendering import macros
from edad.cli.web.web_commands import Fields, request_id
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import TABLE, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.parameters import Parameter, applying
from edad.ledger.entries.commands import Correct
from edad.ledger.fights.commands import JoinFight, StartFight
from edad.ledger.messages import Joined, Message, render
from edad.ledger.offers.filling import Outlook, outlook, typed_dice
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.story.commands import EndSession
from edad.projections.play.preview import preview

# The commands that do more than record, such as make a backup.
_HANDLERS: dict[type[Command], Callable[[Call], Output]] = {EndSession: session.end}
# The warnings that are asked about beforehand.
_ASKED_FIRST = ("karma.debt", "karma.worthless", "character.secret-sheet-copied")
# A form with more parameters than this folds some away.
_MOST_UNFOLDED = 4
_USUAL_KEYS = ("rule.key.with", "rule.key.vs")


@dataclass
class Question(Exception):
    """Nothing is recorded until it is answered. `preview` tells what would be."""

    asks: Message | None
    preview: list[str]
    warnings: list[str]
    command: Command

    @property
    def mark(self) -> str:
        """An answer holds only for the same command with the same outcome."""
        shown = json.dumps([self.preview, self.warnings, self.command.model_dump_json()])
        return sha256(shown.encode()).hexdigest()[:16]


class Form:
    """A control as it is filled in. It has the defaults until the form itself is sent."""

    def __init__(self, page: PageContext, fields: Fields) -> None:
        self.page = page
        self.sent = dict(fields)
        self.control: Control = page.control(self.sent.get("offer", ""))
        self.offer = offer = self.control.offer
        self.faces = {name[4:]: face for name, face in fields if name.startswith("die:")}
        self.values = {p.id: p.default or "" for p in self.control.parameters}
        # An action is aimed at its likeliest target, and any other deed at nobody.
        aims = offer.aim == "one" and (offer.who or not offer.targets[1:])
        self.targets = [target.id for target in offer.targets[:1] if aims]
        if "filled" in self.sent:
            self.values = {p.id: _value(p, fields) for p in self.control.parameters}
            self.targets = [value for name, value in fields if name == "target" and value]
        self.parameters = applying(self.control.parameters, self.values)

    @property
    def folded(self) -> list[Parameter]:
        many = len(self.parameters) > _MOST_UNFOLDED
        return [p for p in self.parameters if p.rare or (many and not _is_usual(p))]

    @cached_property
    def outlook(self) -> Outlook:
        page = self.page
        try:
            return outlook(page.state, page.viewer, self.offer, self._chosen(), self.faces)
        except Refusal:
            return outlook(page.state, page.viewer, self.offer, None, self.faces)

    def command(self) -> Command:
        command = self._chosen()
        if not any(self.faces.values()):
            return command
        return command.model_copy(update={"dice": typed_dice(self.outlook.boxes, self.faces)})

    def draw(self, stop: Refusal | Question | None = None) -> str:
        """With what stopped it, if it was sent; else with what would."""
        question, refusal = (stop, None) if isinstance(stop, Question) else (None, stop)
        why_not = refusal.message if refusal else self.outlook.why_not
        if why_not and why_not.key == "catalogue.nothing-new" and "filled" not in self.sent:
            why_not = None
        is_rule = isinstance(refusal, RuleBroken) if refusal else self.outlook.is_rule
        may_overrule = self.page.is_gm and (is_rule or self._force)
        draw = macros("controls.html", self.page.language).form
        return str(draw(self, why_not, may_overrule, question))

    @property
    def _force(self) -> str | None:
        return self.sent.get("force", "").strip() or None

    def _chosen(self) -> Command:
        offer = self.offer
        if not {target.id for target in offer.targets} >= {*self.targets}:
            raise Refusal("web.target-gone")
        if offer.targets and offer.aim in ("one", "several") and not self.targets:
            raise Refusal("web.no-target")
        try:
            command = offer.command(*self.targets, values=self.values)
        except ValidationError:
            raise Refusal("web.not-understood") from None
        return command.model_copy(update={"force": self._force})


def _value(parameter: Parameter, fields: Fields) -> str:
    given = [value.strip() for name, value in fields if name == f"value:{parameter.id}"]
    if parameter.kind == "yes-no":
        return "yes" if any(given) else "no" if parameter.default else ""
    return ",".join(given).replace("\r\n", "\n")


def _is_usual(p: Parameter) -> bool:
    return p.usual or bool(
        p.is_field or p.required or p.default or p.kind == "dice" or p.label in _USUAL_KEYS
    )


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
        return {"ok": True, "lines": [(told, "plain"), *((text, "warned") for text in warnings)]}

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


def _told(output: Output, part: str, language: str) -> str:
    return render(output.to_data().get(part), language)
