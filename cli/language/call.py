"""One command being carried out, with the options that all commands share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from edad.cli.language.context import Context
from edad.cli.language.output import Hanging, Output, faint
from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.command import Command
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Joined, Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.refusal import Refusal
from edad.ledger.store.paths import check_path
from edad.projections.narration.narrator import audience_mark
from edad.projections.play.answer import answer
from edad.projections.view import View, find_viewer


@dataclass(eq=False, repr=False)
class Call:
    context: Context
    handler: Callable[[Call], Output]
    language: str
    json: bool = False
    at: str | None = None
    viewer: str | None = None
    reason: str | None = None
    about: str | None = None
    force: str | None = None
    dice: str | None = None
    # A request id: a command that is sent twice with the same id records once.
    request: str | None = None

    def run(self) -> Output:
        if self.context.opened:
            self.context.opened.refresh()
        output = self.handler(self)
        if not (self.context.opened and self.context.opened.in_batch):
            self.context.finish(output)
        return output

    @cached_property
    def view(self) -> View:
        campaign, sender = self.context.campaign, self.context.sender
        return View(
            campaign, find_viewer(campaign, self.viewer) if sender == GM else sender, self.at
        )

    def file(self, name: str) -> Path:
        """Every file that a command names goes through here."""
        if self.context.confined:
            raise Refusal("usage.no-files-here")
        if not is_address(name):
            check_path(name)
        return Path(name).expanduser()

    def completed(self, command: Command) -> Command:
        """The command with the shared options. A reason given both ways is kept whole."""
        given = [text for text in (command.reason, self.reason) if text is not None]
        shared = {"about": self.about, "force": self.force, "dice": self.dice}
        shared["reason"] = " — ".join(given) if given else None
        return command.model_copy(update={k: v for k, v in shared.items() if v is not None})

    def send(self, command: Command) -> Receipt:
        context = self.context
        return context.campaign.send(
            self.completed(command),
            sender=context.sender,
            request=self.request,
            chance=context.chance,
        )

    def record(self, command: Command) -> Output:
        return self.acknowledge(self.send(command))

    def acknowledge(self, receipt: Receipt) -> Output:
        try:
            told = answer(self.context.campaign, receipt, self.context.sender)
        except Refusal:
            if self.context.campaign.in_batch:
                raise
            # The entry is stored: warn instead of refusing, or the user would type it again.
            warnings = [*receipt.warnings, Message("store.untold")]
            data: dict[str, object] = {"entry": receipt.entry, "rolls": [], "warnings": warnings}
            return Output(
                data, [Hanging(f"[{receipt.entry}]", [Message("told.recorded")])], warnings
            )
        said: list[object] = [*told.lines]
        if told.audience != TABLE:
            mark = audience_mark(told.audience)
            said[-1:] = [Message("told.aside", text=Joined(said[-1:]), aside=mark)]
        lines: list[object] = [*map(faint, told.prompt)] if self.context.hints else []
        if not said:
            said, lines = [*told.prompt] or [Message("told.recorded")], []
        return Output(told.to_json(), [Hanging(f"[{told.entry}]", said), *lines], receipt.warnings)
