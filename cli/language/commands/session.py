import datetime
import re
from typing import Annotated

from typer import Argument, Option

from edad.cli.files.backups import BACKED_UP, back_up_session
from edad.cli.language.call import Call
from edad.cli.language.output import Output, faint
from edad.cli.language.params import Name, text
from edad.cli.language.registry import command
from edad.cli.language.screens import section
from edad.cli.language.screens.reminders import prepared_screen
from edad.cli.language.screens.seal import with_seal
from edad.ledger.core.names import normalise
from edad.ledger.messages import Message, spellings
from edad.ledger.refusal import Refusal
from edad.ledger.story.commands import EndSession, JoinSession, StartSession

_DAY_FIRST = re.compile(r"([0-9]{1,2})[/.\- ]([0-9]{1,2})[/.\- ]([0-9]{4}|[0-9]{2})")
_YEAR_FIRST = re.compile(r"([0-9]{4})[/.\-]([0-9]{1,2})[/.\-]([0-9]{1,2})")


@command("session start", writes=True)
def start(
    call: Call,
    title: Annotated[list[str] | None, Argument(metavar="TITLE")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE")] = None,
    absent: Annotated[str | None, Option("--absent", metavar="A,B")] = None,
) -> Output:
    receipt = call.send(StartSession(title=text(title), date=_date(date), absent=absent))
    output = call.acknowledge(receipt)
    prepared = prepared_screen(receipt.state.session.prepared if receipt.state.session else ())
    return output.extended(prepared.to_data(), section(Message("memory.prepared"), prepared.lines))


def _date(typed: str | None) -> datetime.date:
    """Year first or day first, never month first. With nothing typed, today."""
    today = datetime.date.today()
    if typed is None or normalise(typed) in map(normalise, spellings("word.today")):
        return today
    if normalise(typed) in map(normalise, spellings("word.yesterday")):
        return today - datetime.timedelta(days=1)
    try:
        if found := _YEAR_FIRST.fullmatch(typed.strip()):
            return datetime.date(*map(int, found.groups()))
        if found := _DAY_FIRST.fullmatch(typed.strip()):
            day, month, year = map(int, found.groups())
            return datetime.date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        pass
    raise Refusal("input.not-date", text=typed)


@command("session join", writes=True)
def join(call: Call, name: Name) -> Output:
    return call.record(JoinSession(who=name))


@command("session end", writes=True)
def end(call: Call) -> Output:
    campaign = call.context.campaign
    receipt = call.send(EndSession())
    if (session := receipt.state.session) and not receipt.repeated:
        number = session.number
        call.context.once_stored.append(
            lambda: [
                faint(said) if said.key == BACKED_UP else said
                for said in back_up_session(campaign, number)
            ]
        )
    return with_seal(call.acknowledge(receipt), receipt)


@command("session list", reads=True, players=True)
def list_sessions(call: Call) -> Output:
    # Imported late, because the commands that record start without the read tables.
    from edad.cli.language.screens.memory import sessions_screen
    from edad.projections.story.sessions import sessions_played

    return sessions_screen(sessions_played(call.view))
