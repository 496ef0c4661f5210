"""A form that always shows what it would do, and records only that."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import ClassVar

from edad.cli.language.context import Context
from edad.cli.web.fields import Fields, request_id
from edad.cli.web.plain_words import plainly
from edad.cli.web.rendering import macros
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM
from edad.ledger.core.parameters import Parameter
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


@dataclass
class Outcome:
    """`lines` are messages and listings. With no `done`, there is nothing to confirm."""

    lines: Sequence[object]
    warnings: Sequence[Message] = ()
    done: Sequence[Message] = ()
    done_warnings: Sequence[Message] = ()


class _NotAsShown(Exception):
    """Leaves the batch with nothing recorded."""


@dataclass
class PreviewedForm(ABC):
    """The GM's alone. Its fields are named as a control's are, and `content` is its upload."""

    route: ClassVar[str]
    language: str
    fields: Fields
    content: bytes = field(default=b"", repr=False)

    @abstractmethod
    def carry_out(self, campaign: Campaign) -> Outcome | None:
        """Runs in a batch, which may be thrown away. None while something is yet to be given."""

    @abstractmethod
    def parameters(self, campaign: Campaign, refusal: Refusal | None) -> list[Parameter]:
        """What it asks, which may be the way past a refusal. It is called after `carry_out`."""

    def finish(self, campaign: Campaign) -> list[Message]:
        """What is left to do once the batch is stored. Gives its warnings."""
        return []

    @property
    def id(self) -> str | None:
        return request_id(GM, dict(self.fields).get("request"), self.fields)

    @property
    def is_confirmed(self) -> bool:
        return "confirmed" in dict(self.fields)

    @property
    def values(self) -> dict[str, str]:
        """Those that are filled in, by parameter."""
        given = ((name.partition(":"), value.strip()) for name, value in self.fields)
        return {id: value for (kind, _, id), value in given if kind == "value" and value}

    def draw(self, context: Context, *, changed: bool = False) -> str:
        campaign, outcome, refusal = context.campaign, None, None
        try:
            outcome = campaign.rehearse(lambda: self.carry_out(campaign))
        except Refusal as stop:
            refusal = stop
        mark = outcome and self._mark(outcome)
        draw = macros("previewed.html", self.language).form
        return str(draw(self, self.parameters(campaign, refusal), outcome, mark, refusal, changed))

    def record(self, context: Context) -> dict[str, object]:
        campaign = context.campaign

        def as_shown() -> Outcome:
            outcome = self.carry_out(campaign)
            if outcome and outcome.done and self._mark(outcome) == dict(self.fields)["confirmed"]:
                return outcome
            raise _NotAsShown

        try:
            outcome = campaign.batch(as_shown)
        except (Refusal, _NotAsShown) as stop:
            if isinstance(stop, Refusal) and stop.is_of_storage:
                raise
            return {"ok": False, "lines": [], "html": self.draw(context, changed=True)}
        warnings = [*outcome.done_warnings, *self.finish(campaign)]
        lines = [(plainly(line, self.language), "plain") for line in outcome.done]
        lines += ((plainly(warning, self.language), "warned") for warning in warnings)
        return {"ok": True, "lines": lines}

    def _mark(self, outcome: Outcome) -> str:
        shown = macros("previewed.html", self.language).preview(outcome)
        digest = sha256(self.content)
        digest.update(shown.encode(errors="replace"))
        return digest.hexdigest()[:16]
