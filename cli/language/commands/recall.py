from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.memory import recall_screen
from edad.ledger.messages import Message
from edad.projections.play.recall import recall


@command("recall", reads=True, players=True)
def show_recall(
    call: Call,
    words: Annotated[list[str] | None, Argument(metavar="SUBJECT")] = None,
    everything: Annotated[bool, Option("--all")] = False,
) -> Output:
    if words:
        return recall_screen(recall(call.view, " ".join(words), everything=everything))
    subjects = [subject for _, subject in sorted(call.view.state.subjects.items())]
    key = "memory.subjects" if subjects else "memory.no-subjects"
    return Output({"subjects": subjects, "entries": []}, [Message(key, subjects=subjects)])
