from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Give
from edad.ledger.core.numbers import is_whole, whole


@command("give", writes=True)
def give(
    call: Call, name: Name, words: Annotated[list[str], Argument(metavar="THING [N]")]
) -> Output:
    # "give Nain 40 pièces d'or" is how many people say it.
    at = next((i for i in (-1, 0) if words[1:] and is_whole(words[i])), None)
    amount = 1 if at is None else whole(words.pop(at), "N")
    return call.record(Give(who=name, thing=" ".join(words), amount=amount))
