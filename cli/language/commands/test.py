from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Keys, Name, Secret, To, only_keys
from edad.cli.language.registry import command
from edad.ledger.dice.commands import MakeTest


@command("test", writes=True, dice=True, players=True)
def test(
    call: Call,
    name: Name,
    skill: Annotated[str, Argument(metavar="SKILL")],
    keys: Keys = None,
    dc: Annotated[int | None, Option("--dc", metavar="N")] = None,
    versus: Annotated[str | None, Option("--vs", metavar="NAME:SKILL")] = None,
    bonus: Annotated[int, Option("--bonus", metavar="N")] = 0,
    using: Annotated[str | None, Option("--using", metavar="SKILL")] = None,
    take: Annotated[int | None, Option("--take", metavar="10|20")] = None,
    toward: Annotated[str | None, Option("--toward", metavar="NAME")] = None,
    secret: Secret = False,
    to: To = None,
) -> Output:
    opponent, opposing_skill = versus, None
    if versus and ":" in versus:
        opponent, opposing_skill = map(str.strip, versus.rsplit(":", 1))
    return call.record(
        MakeTest(
            who=name,
            skill=skill,
            dc=dc,
            opponent=opponent,
            opposing_skill=opposing_skill,
            bonus=bonus,
            using=using,
            take=take,
            toward=toward,
            keys=only_keys(keys),
            secret=secret,
            to=to,
        )
    )
