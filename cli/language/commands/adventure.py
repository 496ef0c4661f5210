import re
from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import DryRun
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, blanks
from edad.ledger.core.numbers import whole
from edad.ledger.karma.award import EndAdventure, Precept
from edad.ledger.messages import Message
from edad.ledger.story.commands import StartAdventure

_PRECEPT = re.compile(r"(.+):(.+)=(.+)")


@command("adventure start", writes=True)
def start(call: Call, name: Annotated[list[str], Argument(metavar="NAME")]) -> Output:
    return call.record(StartAdventure(name=" ".join(name)))


@command("adventure end", writes=True)
def end(
    call: Call,
    fraction: Annotated[str | None, Option("--fraction", metavar="1/4")] = None,
    party: Annotated[str | None, Option("--party", metavar="A,B")] = None,
    precepts: Annotated[list[str] | None, Option("--precepts", metavar="NAME:CULT=±1")] = None,
    by_attendance: Annotated[bool, Option("--by-attendance")] = False,
    dry_run: DryRun = False,
) -> Output:
    ending = EndAdventure(
        fraction=fraction,
        party=party,
        precepts=tuple(map(_precept, precepts or ())),
        by_attendance=by_attendance,
    )
    if not dry_run:
        return call.record(ending)
    return call.context.campaign.rehearse(lambda: _preview(call, ending))


def _precept(typed: str) -> Precept:
    if not (found := _PRECEPT.fullmatch(typed)):
        raise Usage("usage.bad-form", text=typed, form=blanks("NAME:CULT=-1"))
    return Precept(who=found[1], cult=found[2], points=whole(found[3], "--precepts"))


def _preview(call: Call, ending: EndAdventure) -> Output:
    from edad.cli.language.screens.review import review_screen
    from edad.projections.karma.review import review
    from edad.projections.story.chapters import find_chapter

    warnings = call.send(ending).warnings
    reviewed = review(call.view, find_chapter(call.view, "adventure"))
    data = reviewed.to_json() | {"entry": None, "rolls": [], "warnings": warnings, "dry_run": True}
    return Output(data, [*review_screen(reviewed), Message("screen.rehearsed")], warnings)
