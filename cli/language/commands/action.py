from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, Who, split_keys, text
from edad.cli.language.registry import command
from edad.ledger.characters.action_commands import AddAction, RemoveAction


@command("action add", writes=True)
def add(
    call: Call,
    who: Who,
    name: Name,
    words: Annotated[list[str] | None, Argument(metavar="ACTION] [KEY=VALUE…")] = None,
) -> Output:
    verb, keys = split_keys(words)
    return call.record(AddAction(who=who, name=name, verb=text(verb), keys=keys))


@command("action remove", writes=True)
def remove(call: Call, who: Who, name: Annotated[list[str], Argument(metavar="NAME")]) -> Output:
    return call.record(RemoveAction(who=who, name=" ".join(name)))
