"""Runs a script: all of it is recorded, or none of it."""

from dataclasses import replace
from typing import cast

from edad.cli.language.context import Context
from edad.cli.language.dispatch import campaign_name, prepare
from edad.cli.language.output import Output, Verbatim, layout
from edad.cli.language.registry import first_word
from edad.cli.language.words import split_words
from edad.cli.progress import progress
from edad.ledger.core.faces import Chance
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

MOST_LINES = 50_000
_EVENTS_A_LINE = 10


class ScriptFault(Refusal):
    """A refusal placed at its line. Even a malformed line is a refusal of the script."""

    def __init__(self, cause: Refusal, label: str, number: int, line: str) -> None:
        super().__init__("usage.script-dropped")
        self._cause = cause
        self.place = Message("usage.place", file=label, number=number, line=line.strip()[:200])

    def lines(self) -> list[Message]:
        place, dropped = super().lines()
        return [place, *self._cause.lines(), dropped]


def run_script(
    context: Context, text: str, label: str, *, seed: int | None = None, dry_run: bool = False
) -> Output:
    """A script that begins with `init` makes its campaign."""
    lines = text.split("\n")
    if len(lines) - (not lines[-1]) > MOST_LINES:
        raise Refusal("usage.script-too-long", file=label, most=MOST_LINES)
    steps = []
    for number, line in enumerate(lines, 1):
        try:
            if words := split_words(line):
                steps.append((number, line, words))
        except Refusal as refusal:
            raise ScriptFault(refusal, label, number, line) from None
    if steps and first_word(steps[0][2][0]) == "init":
        try:
            context.create(campaign_name(steps[0][2]))
        except Refusal as refusal:
            raise ScriptFault(refusal, label, *steps[0][:2]) from None
    campaign = context.campaign

    def play() -> Output:
        chance = context.chance if seed is None else Chance(seed)
        scripted = replace(context, confined=True, chance=chance, once_stored=[])
        entries: list[object] = []
        rolls: list[object] = []
        said: list[object] = []
        warnings: list[Message] = []
        with progress(label, len(steps), weight=_EVENTS_A_LINE) as advance:
            for done, (number, line, words) in enumerate(steps, 1):
                try:
                    call = prepare(scripted, words)
                    output = call.run()
                    # Laid out now, as the next line moves the state on.
                    said += (Verbatim(text) for text, _ in layout(output.lines, call.language))
                    if output.status:
                        raise Refusal("usage.check-failed")
                except Refusal as refusal:
                    raise ScriptFault(refusal, label, number, line) from None
                if entry := output.recorded:
                    entries.append(entry)
                    rolls += cast(list[object], output.to_data()["rolls"])
                warnings += (
                    Message("usage.placed", file=label, number=number, text=warning)
                    for warning in output.warnings
                )
                advance(done)
        context.once_stored = [] if dry_run else scripted.once_stored
        said.append(
            Message("usage.script-tried" if dry_run else "usage.script-done", count=len(entries))
        )
        last = entries[-1] if entries else None
        data = {"entry": last, "entries": entries, "rolls": rolls, "warnings": warnings}
        return Output({**data, "dry_run": dry_run}, said, warnings)

    return campaign.rehearse(play) if dry_run else campaign.batch(play)
