from edad.cli.language.output import Hanging, Output, faint
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Joined, Message
from edad.projections.play.balances import in_all
from edad.projections.play.preview import preview
from edad.projections.view import View


def preview_screen(view: View, receipt: Receipt) -> Output:
    """A correction that was only rehearsed: each entry as it reads, and as it would."""
    found = preview(view, receipt)
    lines: list[object] = [*receipt.placing]
    for entry, before, after in found.restated:
        said = [
            Message("screen.preview.before", text=Joined(before)),
            Message("screen.preview.after", text=Joined(after)),
        ]
        lines.append(Hanging(f"[{entry}]", said))
    if found.balances:
        lines.append(in_all(found.balances))
    notes = [Message("screen.preview.new-dice")] if found.draws_dice else []
    lines += map(faint, [*notes, Message("screen.preview.unwritten")])
    restated = [
        {"entry": entry, "before": Joined(before, "\n"), "after": Joined(after, "\n")}
        for entry, before, after in found.restated
    ]
    data: dict[str, object] = {
        "entry": None,
        "dry_run": True,
        "rolls": [],
        "warnings": receipt.warnings,
        "restated": restated,
    }
    return Output(data, lines, receipt.warnings)
