"""The form of one offer: drawn and filled in. No command has a form of its own.

offer        the control's address
target       one of its targets; there may be several
value:ID     a parameter; there may be several, for one that takes several
die:ID       the face of a real die
force        the GM's reason to overrule a rule
confirmed    what was asked, as the form that asked it gave it
"""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from pydantic import ValidationError

from edad.cli.web.fields import Fields
from edad.cli.web.page_context import Control, PageContext
from edad.cli.web.rendering import macros
from edad.ledger.core.command import Command
from edad.ledger.core.parameters import Parameter, applying
from edad.ledger.messages import Message
from edad.ledger.offers.filling import Outlook, given_ahead, outlook, typed_dice
from edad.ledger.refusal import Refusal, RuleBroken
from edad.projections.alphabet import alphabetical

# A form with more parameters than this folds some away.
_MOST_UNFOLDED = 4
_USUAL_KEYS = ("rule.key.with", "rule.key.vs")
_CATALOGUED = re.compile(r"\w+\.(skill|feat|item)\.")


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
        # An action is aimed at its likeliest target, and any other deed at its only one.
        sole = offer.aim in ("one", "several") and not offer.targets[1:]
        aims = sole or (offer.aim == "one" and offer.who)
        self.targets = [target.id for target in offer.targets[:1] if aims]
        if "filled" in self.sent:
            self.values = {p.id: _value(p, fields) for p in self.control.parameters}
            self.targets = [value for name, value in fields if name == "target" and value]
        self.parameters = _for_reading(
            applying(self.control.parameters, self.values), page.language
        )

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

    @property
    def given(self) -> list[Message]:
        return given_ahead(self.page.state, self.offer)

    def command(self) -> Command:
        command = self._chosen()
        if not any(self.faces.values()):
            return command
        return command.model_copy(update={"dice": typed_dice(self.outlook.boxes, self.faces)})

    def draw(self, stop: Refusal | Question | None = None) -> str:
        """With what stopped it, if it was sent; else with what would."""
        question, refusal = (stop, None) if isinstance(stop, Question) else (None, stop)
        why_not = refusal.message if refusal else self.outlook.why_not
        if not refusal and self._awaits_typing:
            why_not = None
        is_rule = isinstance(refusal, RuleBroken) if refusal else self.outlook.is_rule
        may_overrule = self.page.is_gm and (is_rule or self._force)
        draw = macros("controls.html", self.page.language).form
        return str(draw(self, why_not, may_overrule, question))

    @property
    def _awaits_typing(self) -> bool:
        """Whether it has just opened, and no rule bars it: its defaults are nobody's mistake."""
        untouched = self.page.is_gm and bool(self.parameters) and "filled" not in self.sent
        return untouched and self.offer.possible and not self.outlook.is_rule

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


def _for_reading(parameters: list[Parameter], language: str) -> list[Parameter]:
    """Skills, feats and items go by the alphabet, as fields or as options. A scale does not."""
    if all(_CATALOGUED.match(p.label) for p in parameters):
        parameters = alphabetical(parameters, language, lambda p: p.title)
    return [
        p._replace(options=tuple(alphabetical(p.options, language, lambda option: option[1])))
        if any(isinstance(name, Message) and _CATALOGUED.match(name.key) for _, name in p.options)
        else p
        for p in parameters
    ]


def _value(parameter: Parameter, fields: Fields) -> str:
    given = [value.strip() for name, value in fields if name == f"value:{parameter.id}"]
    if parameter.kind == "yes-no":
        return "yes" if any(given) else "no" if parameter.default else ""
    return ",".join(given).replace("\r\n", "\n")


def _is_usual(p: Parameter) -> bool:
    return p.usual or bool(
        p.is_field or p.required or p.default or p.kind == "dice" or p.label in _USUAL_KEYS
    )
