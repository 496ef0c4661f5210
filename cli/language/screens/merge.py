from edad.cli.language.output import Output, faint
from edad.ledger.campaign import Campaign
from edad.ledger.merging.merge import Merged, Misfit
from edad.ledger.messages import Joined, Message
from edad.projections.story.log import Log
from edad.projections.view import View


def merge_screen(merged: Merged, file: str, dry_run: bool) -> Output:
    here = merged.entries
    warnings = [Message("merge.changed", entry=id, here=here[id]) for id in merged.changed]
    warnings += [Message("merge.warned", entry=id, text=text) for id, text in merged.warnings]
    warnings += [Message("merge.left-out", entry=id, why=w) for id, w in merged.left_out.items()]
    for old, new in merged.seals.items():
        key = "merge.seal-replaced" if new and not dry_run else "merge.seal-void"
        warnings.append(Message(key, seal=str(old), new=str(new)))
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
    counts = Message("merge.counts", common=merged.common, ours=merged.ours, theirs=merged.theirs)
    lines: list[object] = [counts]
    if here:
        first, *_ = numbers = list(here.values())
        span = first if len(numbers) == 1 else f"{first} … {numbers[-1]}"
        how = Message("merge.as-they-are" if merged.byte_for_byte else "merge.after-ours")
        key = "merge.would-merge" if dry_run else "merge.merged"
        lines.append(Message(key, count=len(here), span=span, how=how))
    else:
        lines.append(Message("merge.nothing-new", file=file))
    lines.append(faint(Message("merge.tried" if dry_run else "merge.what-next", file=file)))
    return Output(data, lines, warnings)


def ways_out(misfit: Misfit, file: str, other: Campaign, without: list[str]) -> list[Message]:
    """What the entry says in its own copy, and how to get past it."""
    told = Log(View(other)).tell(misfit.entry.records).lines
    said = [Message("merge.it-reads", text=Joined(told))]
    if misfit.breaks_rule:
        said.append(Message("merge.overrule"))
    is_session = any(record.kind == "story.session-started" for record in misfit.entry.records)
    key = "merge.two-sessions" if is_session else "merge.leave-out"
    return [*said, Message(key, entries=",".join([*without, misfit.entry.id]), file=file)]
