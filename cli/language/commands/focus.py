from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, RollEntry, RollPurpose
from edad.cli.language.registry import command
from edad.ledger.systems.event.commands import RerollWithFocus


@command("focus reroll", writes=True, dice=True)
def reroll(call: Call, name: Name, entry: RollEntry = None, purpose: RollPurpose = None) -> Output:
    return call.record(RerollWithFocus(who=name, entry=entry, purpose=purpose))
