from edad.cli.language.output import Output, faint
from edad.ledger.campaign import Campaign
from edad.ledger.merging.merge import Merged, Misfit
from edad.ledger.messages import Joined, Message
from edad.projections.story.log import Log
from edad.projections.view import View


def merge_screen(merged: Merged, file: str, dry_run: bool) -> Output:
    here, warnings = merged.entries, merged.remarks(dry_run=dry_run)
    data: dict[str, object] = {
        "common": merged.common,
        "ours": merged.ours,
        "theirs": merged.theirs,
        "merged": len(here),
        "entries": here,
        "changed": merged.changed,
        "left_out": list(merged.left_out),
        "void_seals": [str(seal) for seal in merged.seals],
        "dry_run": dry_run,
        "warnings": warnings,
    }
    advice = faint(Message("merge.tried" if dry_run else "merge.what-next", file=file))
    return Output(data, [*merged.summary(file, dry_run=dry_run), advice], warnings)


def ways_out(misfit: Misfit, file: str, other: Campaign, without: list[str]) -> list[Message]:
    """What the entry says in its own copy, and how to get past it."""
    told = Log(View(other)).tell(misfit.entry.records).lines
    said = [Message("merge.it-reads", text=Joined(told))]
    if misfit.breaks_rule:
        said.append(Message("merge.overrule"))
    is_session = any(record.kind == "story.session-started" for record in misfit.entry.records)
    key = "merge.two-sessions" if is_session else "merge.leave-out"
    return [*said, Message(key, entries=",".join([*without, misfit.entry.id]), file=file)]
