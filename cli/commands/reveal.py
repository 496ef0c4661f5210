from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import Entry
from edad.cli.registry import command
from edad.ledger.entries.commands import Reveal


@command("reveal", writes=True)
def reveal(call: Call, entry: Entry) -> Output:
    return call.record(Reveal(entry=entry))
