from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.status import status_screen
from edad.projections.play.status import status


@command("status", reads=True)
def show_status(call: Call) -> Output:
    return status_screen(call.view, status(call.view))
