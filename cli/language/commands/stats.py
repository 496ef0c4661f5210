from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import text
from edad.cli.language.registry import command
from edad.cli.language.screens.stats import stats_screen
from edad.projections.stats.tally import stats


@command("stats", reads=True)
def show(call: Call, name: Annotated[list[str] | None, Argument(metavar="NAME")] = None) -> Output:
    found = stats(call.view, text(name))
    return Output(found.to_json, stats_screen(found))
