from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, split_keys
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, blanks
from edad.ledger.characters.sheet_commands import AddCondition, RemoveCondition
from edad.ledger.core.names import candidates, labelled, nearest_word, pick_word, spelled
from edad.ledger.core.numbers import is_whole
from edad.ledger.core.parameters import ROUNDS, labels_of
from edad.ledger.messages import Message

_CHANGES = labelled("word", ("add", "remove"))
_MISTYPED = 0.75


@command("condition", writes=True)
def condition(
    call: Call,
    name: Name,
    change: Annotated[str, Argument(metavar="add|remove")],
    words: Annotated[list[str] | None, Argument(metavar="ID [rounds=N]")] = None,
) -> Output:
    plain, keys = split_keys(words)
    # A slip in "remove" must not add a condition.
    if not (candidates(change, spelled(_CHANGES)) or nearest_word(change, _CHANGES, _MISTYPED)):
        plain = [change, *plain]
        if not keys and _ends_with_length(plain):
            plain, keys = plain[:-2], {ROUNDS.id: plain[-2]}
    elif pick_word("value", change, _CHANGES) == "remove" and words:
        return call.record(RemoveCondition(who=name, condition=" ".join(words)))
    if not plain:
        raise Usage("usage.missing", name=blanks("ID"))
    output = call.record(AddCondition(who=name, condition=" ".join(plain), keys=keys))
    if _ends_with_length(plain):
        output.warnings.append(Message("usage.length-in-name", rounds=plain[-2]))
    return output


def _ends_with_length(words: list[str]) -> bool:
    """As in `stunned 2 rounds`."""
    unit = spelled(labels_of([ROUNDS]))
    return bool(words[2:] and is_whole(words[-2]) and candidates(words[-1], unit))
