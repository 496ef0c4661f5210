from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import Name, RollEntry, RollPurpose
from edad.cli.registry import command
from edad.ledger.systems.event.commands import RerollWithFocus


@command("focus reroll", writes=True, dice=True)
def reroll(call: Call, name: Name, entry: RollEntry = None, purpose: RollPurpose = None) -> Output:
    return call.record(RerollWithFocus(who=name, entry=entry, purpose=purpose))
