from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command
from edad.ledger.story.commands import BeginDay


@command("day", writes=True)
def day(call: Call) -> Output:
    return call.record(BeginDay())
