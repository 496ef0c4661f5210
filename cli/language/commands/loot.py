from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.characters.transfers import Loot
from edad.ledger.core.state.campaign import State
from edad.ledger.refusal import Refusal


@command("loot", writes=True)
def loot(
    call: Call,
    names: Annotated[list[str] | None, Argument(metavar="WHO…")] = None,
    to: Annotated[str | None, Option("--to", metavar="NAME")] = None,
) -> Output:
    who = ",".join(names or _fallen_foes(call.context.campaign.state()))
    return call.record(Loot(who=who, receiver=to))


def _fallen_foes(state: State) -> list[str]:
    foes = map(state.character, state.fight.foes() if state.fight else ())
    if not (names := [foe.name for foe in foes if foe.down or foe.status == "dead"]):
        raise Refusal("fight.none-fallen")
    return names
