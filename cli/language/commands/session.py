from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from edad.cli.files.backups import back_up_session
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, read_date, text
from edad.cli.language.registry import command
from edad.cli.language.screens.reminders import prepared_screen, section
from edad.cli.language.screens.seal import with_seal
from edad.ledger.messages import Message
from edad.ledger.story.commands import EndSession, JoinSession, StartSession


@command("session start", writes=True)
def start(
    call: Call,
    title: Annotated[list[str] | None, Argument(metavar="TITLE")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE")] = None,
    absent: Annotated[str | None, Option("--absent", metavar="A,B")] = None,
) -> Output:
    receipt = call.send(StartSession(title=text(title), date=read_date(date), absent=absent))
    output = call.acknowledge(receipt)
    prepared = prepared_screen(receipt.state.session.prepared if receipt.state.session else ())
    lines = [*output.lines, *section(Message("memory.prepared"), [*prepared.lines])]
    return replace(output, data=output.to_data() | prepared.to_data(), lines=lines)


@command("session join", writes=True)
def join(call: Call, name: Name) -> Output:
    return call.record(JoinSession(who=name))


@command("session end", writes=True)
def end(call: Call) -> Output:
    campaign = call.context.campaign
    receipt = call.send(EndSession())
    if (session := receipt.state.session) and not receipt.repeated:
        number = session.number
        call.context.once_stored.append(lambda: back_up_session(campaign, number))
    return with_seal(call.acknowledge(receipt), receipt)


@command("session list", reads=True, players=True)
def list_sessions(call: Call) -> Output:
    # Imported late, because the commands that record start without the read tables.
    from edad.cli.language.screens.memory import sessions_screen
    from edad.projections.story.sessions import sessions_played

    return sessions_screen(sessions_played(call.view))
