from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.sheet import purse_screen
from edad.projections.characters.purse import purse_of


@command("purse", reads=True, players=True)
def purse(call: Call) -> Output:
    found = purse_of(call.view)
    return Output(found.to_json(), purse_screen(found))
