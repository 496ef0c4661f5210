from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.finding import only_campaign_here, with_suffix
from edad.cli.language.output import Output
from edad.cli.language.params import DryRun
from edad.cli.language.registry import command
from edad.cli.language.screens.merge import merge_screen, ways_out
from edad.ledger.campaign import Campaign
from edad.ledger.merging.merge import Misfit, merge
from edad.ledger.messages.passwords import is_address


@command("merge", shell_only=True)
def bring_in(
    call: Call,
    other: Annotated[str, Argument(metavar="OTHER")],
    dry_run: DryRun = False,
    without: Annotated[list[str] | None, Option("--without", metavar="ENTRY,…")] = None,
    ruling: Annotated[str | None, Option("--force", metavar="REASON")] = None,
) -> Output:
    context, path = call.context, call.file(other)
    place = other if is_address(other) else with_suffix(str(path))
    unwanted = [entry for text in without or () for entry in text.replace(",", " ").split()]
    with Campaign.open(place, read_only=True) as copy:
        if not (context.location or context.opened):
            context.location = str(only_campaign_here(but=Path(place)))
        campaign = context.campaign
        # The advice to merge is being followed.
        context.once_stored.clear()
        try:
            merged = merge(campaign, copy, without=unwanted, force=ruling, dry_run=dry_run)
        except Misfit as misfit:
            misfit.advice = ways_out(misfit, campaign.database.label, copy, unwanted)
            raise
        return merge_screen(merged, copy.database.label, dry_run)
