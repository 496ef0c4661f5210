from edad.cli.language.output import Columns, Output
from edad.cli.language.screens import columns
from edad.ledger.messages import Message
from edad.projections.fights.listing import FightList


def fights_screen(found: FightList) -> Output:
    rows = [(f.number, f.name, f.date, f"{f.entry}–{f.end_entry or '…'}") for f in found.fights]
    table = Columns(rows, columns("", "fight", "date", "entries"), indent=0)
    return Output(found.to_json(), [table if rows else Message("story.no-fight-yet")])
