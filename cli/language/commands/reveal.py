from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import text
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage
from edad.ledger.entries.commands import Reveal, RevealFight


@command("reveal", writes=True)
def reveal(
    call: Call,
    cited: Annotated[list[str] | None, Argument(metavar="ENTRY|FIGHT")] = None,
    fight: Annotated[bool, Option("--fight")] = False,
) -> Output:
    if fight:
        # Imported late, as it needs the read tables.
        from edad.projections.story.chapters import find_chapter

        return call.record(RevealFight(entry=find_chapter(call.view, "fight", text(cited)).entry))
    if (entry := text(cited)) is None:
        raise Usage("usage.reveal-what")
    return call.record(Reveal(entry=entry))
