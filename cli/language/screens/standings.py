from edad.cli.language.output import Columns, faint, heading
from edad.ledger.messages import Message
from edad.projections.karma.standings import FIGURES, Standing, Standings
from edad.projections.narration.narrator import aside


def standings_screen(standings: Standings) -> list[object]:
    lines: list[object] = [heading(Message("standings.title"))]
    if not standings.characters:
        return [*lines, Message("review.nobody")]
    for title, ranked in standings.tables():
        header = [title, *(Message(f"standings.column.{figure}") for figure in FIGURES)]
        lines += ["", Columns([*map(_row, ranked)], header, indent=0)]
    return [*lines, "", faint(Message("standings.key"))]


def _row(standing: Standing) -> list[object]:
    return [aside(standing.name, *standing.details), *standing.figures().values()]
