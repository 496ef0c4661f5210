from functools import partial
from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output, faint
from edad.cli.language.params import DryRun, Entry
from edad.cli.language.registry import command
from edad.ledger.entries.commands import Correct, CorrectAndCarry
from edad.ledger.entries.events import EntryRecorded
from edad.ledger.entries.history import events_in


@command("correct", writes=True, dice=True)
def correct(
    call: Call,
    entry: Entry,
    wording: Annotated[str | None, Option("--text", metavar="TEXT")] = None,
    carry: Annotated[bool, Option("--carry")] = False,
    dry_run: DryRun = False,
) -> Output:
    correction = (CorrectAndCarry if carry else Correct)(entry=entry, text=wording)
    send = partial(call.send, correction)
    if dry_run:
        # Imported late, as it needs the read tables.
        from edad.cli.language.screens.correction import preview_screen

        receipt = call.context.campaign.rehearse(send)
        output = preview_screen(call.view, receipt)
    else:
        output = call.acknowledge(receipt := send())
        output = output.extended({}, map(faint, receipt.placing))
    header = events_in(receipt.records, EntryRecorded)[-1]
    return output.extended({"carried": header.resolved.get("carried", [])})
