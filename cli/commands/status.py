from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command
from edad.cli.screens.status import status_screen
from edad.projections.status import status


@command("status", reads=True)
def show_status(call: Call) -> Output:
    return status_screen(call.view, status(call.view))
