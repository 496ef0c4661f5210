from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, Things, counted
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Give


@command("give", writes=True)
def give(call: Call, name: Name, words: Things) -> Output:
    thing, amount = counted(words)
    return call.record(Give(who=name, thing=thing, amount=1 if amount is None else amount))
