from edad.cli.language.output import Columns, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Message
from edad.projections.karma.standings import FIGURES, Standing, Standings
from edad.projections.narration.narrator import aside


def standings_screen(standings: Standings) -> list[object]:
    lines: list[object] = [heading(Message("standings.title"))]
    if not standings.characters:
        return [*lines, Message("review.nobody")]
    for title, ranked in standings.tables():
        header = [title, *columns(*FIGURES, of="standings")]
        lines += ["", Columns([*map(_row, ranked)], header, indent=0)]
    return [*lines, "", faint(Message("standings.key"))]


def _row(standing: Standing) -> list[object]:
    return [aside(standing.name, *standing.details), *standing.figures().values()]
