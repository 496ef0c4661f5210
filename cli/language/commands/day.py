from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.story.commands import BeginDay


@command("day", writes=True)
def day(call: Call) -> Output:
    return call.record(BeginDay())
