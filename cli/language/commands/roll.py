from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Expression, Secret, To
from edad.cli.language.registry import command
from edad.ledger.core import lookup
from edad.ledger.core.names import candidates
from edad.ledger.core.offers import why_not
from edad.ledger.dice.commands import RollDice
from edad.ledger.dice.notation import parse


@command("roll", writes=True, dice=True, players=True)
def roll(
    call: Call,
    expression: Expression,
    by: Annotated[str | None, Option("--by", metavar="NAME")] = None,
    purpose: Annotated[str | None, Option("--for", metavar="TEXT")] = None,
    secret: Secret = False,
    to: To = None,
) -> Output:
    typed = " ".join(expression)
    if by and not (secret or to) and _is_saved_roll(call, by, typed):
        from edad.ledger.fights.commands import Act

        return call.record(Act(who=by, verb=typed, reason=purpose))
    return call.record(RollDice(expression=typed, by=by, text=purpose, secret=secret, to=to))


def _is_saved_roll(call: Call, by: str, typed: str) -> bool:
    """Dice stay dice, and in a fight a named action takes a turn."""
    if why_not(lambda: parse(typed)) is None or (state := call.view.state).open_fight:
        return False
    rollers = lookup.many(state, by)
    return len(rollers) == 1 and bool(candidates(typed, ((n, n) for n in rollers[0].actions)))
