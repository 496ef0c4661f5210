from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command
from edad.cli.screens.seal import with_seal
from edad.ledger.entries.seals import MakeSeal


@command("seal", writes=True)
def seal(call: Call) -> Output:
    receipt = call.send(MakeSeal())
    return with_seal(call.acknowledge(receipt), receipt)
