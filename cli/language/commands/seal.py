from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.seal import with_seal
from edad.ledger.entries.seals import MakeSeal


@command("seal", writes=True)
def seal(call: Call) -> Output:
    receipt = call.send(MakeSeal())
    return with_seal(call.acknowledge(receipt), receipt)
