from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import Name
from edad.cli.registry import command
from edad.cli.screens.sheet import sheet_screen
from edad.projections.sheet import sheet_of


@command("sheet", reads=True)
def sheet(call: Call, name: Name) -> Output:
    view = call.view
    found = sheet_of(view.state, view.system, view.sheet_of(name))
    return Output(found.to_json(), sheet_screen(found))
