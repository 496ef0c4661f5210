from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Entry
from edad.cli.language.registry import command
from edad.ledger.entries.commands import Reveal


@command("reveal", writes=True)
def reveal(call: Call, entry: Entry) -> Output:
    return call.record(Reveal(entry=entry))
