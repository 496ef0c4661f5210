import datetime

from edad.cli.language.output import Hanging, Output, faint, heading
from edad.cli.language.screens import section
from edad.cli.language.screens.encounters import encounters_screen
from edad.cli.language.screens.log import entry_lines
from edad.cli.language.screens.reminders import prepared_screen, threads_screen
from edad.cli.language.screens.roster import roster_screen
from edad.ledger.core.state.campaign import State
from edad.ledger.messages import Joined, Message, first_few
from edad.projections.fights.frames import frame_of
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title
from edad.projections.play.status import Status
from edad.projections.view import View

_MOST_SUBJECTS = 8


def status_screen(view: View, status: Status) -> Output:
    state = view.state
    system = Message(f"system.{state.system}")
    lines: list[object] = [
        heading(Message("screen.status", name=state.name, system=system, count=status.entries))
    ]
    data: dict[str, object] = {
        "name": state.name,
        "system": state.system,
        "entries": status.entries,
        "events": status.events,
        "day": state.day,
        **dict.fromkeys(("adventure", "session", "fight")),
    }
    reminders = _reminders(state, status)
    data |= reminders.to_data()
    lines += [*reminders.lines, ""] if reminders.lines else []
    data["date"] = date = _story_date(state)
    lines += [Message("memory.date", date=date)] if date else []
    if adventure := state.adventure:
        data["adventure"] = {
            "number": adventure.number,
            "name": adventure.name,
            "over": adventure.over,
        }
        title = chapter_title("adventure", adventure.number, adventure.name)
        lines.append(aside(title, _progress(over=adventure.over)))
    if session := state.session:
        absent = [c.name for c in state.player_characters() if c.id not in session.present]
        facts = {"number": session.number, "title": session.title, "date": session.date}
        data["session"] = facts | {"over": session.over}
        title = chapter_title("session", session.number, session.title)
        lines.append(
            aside(title, datetime.date.fromisoformat(session.date), _progress(over=session.over))
        )
        if absent and not session.over:
            label = Message("screen.label.absent", count=len(absent))
            lines.append(Message("told.labelled", label=label, text=absent))
    if state.open_fight:
        frame = frame_of(state)
        data["fight"] = frame.to_json()
        lines += [
            aside(chapter_title("fight", frame.number, frame.name), _progress(over=False)),
            *frame.prompt(),
        ]
    party = roster_screen(status.party)
    data["party"] = party.to_data()["characters"]
    data["notes"] = [{"entry": number, "text": note.lines[0]} for number, note in status.notes]
    lines += ["", *party.lines]
    data["purse"] = (purse := status.purse).to_json()
    goods = [Message("recap.several", name=thing, count=n) for thing, n in purse.goods.items()]
    if held := [*goods, *(item.name for item in purse.items)]:
        holder = Message("sheet.capital", text=Message("belongings.purse"))
        lines += ["", Message("told.labelled", label=holder, text=held)]
    notes: list[object] = [entry_lines(note, number) for number, note in status.untold_notes]
    if subjects := first_few([*reversed(state.subjects.values())], _MOST_SUBJECTS):
        notes.append(faint(Message("memory.to-recall", subjects=subjects)))
    lines += section(Message("screen.latest-notes"), notes)
    return Output(data, lines)


def _reminders(state: State, status: Status) -> Output:
    """What happened last time, what is unresolved, and what was prepared."""
    lines: list[object] = []
    data: dict[str, object] = {"previously": None}
    if (previously := status.previously) and (session := previously.session):
        told = [passage.whole for passage in previously.passages]
        title = Message("told.dated", title=session.title, date=session.date)
        data["previously"] = {"session": session.number, "text": Joined(told, "\n")}
        lines += section(
            Message("memory.previously", title=title), [Hanging(" ", [p]) for p in told]
        )
    threads = threads_screen(thread for thread in state.threads.values() if thread.open)
    lines += section(Message("memory.threads"), threads.lines)
    now = state.open_session.prepared if state.open_session else []
    lines += section(Message("memory.prepared"), prepared_screen(now).lines)
    lines += section(Message("memory.prepared-next"), prepared_screen(state.prepared).lines)
    prepared = prepared_screen([*now, *state.prepared])
    encounters = encounters_screen(status.encounters)
    lines += section(Message("encounter.prepared"), encounters.lines)
    return Output(data | threads.to_data() | prepared.to_data() | encounters.to_data(), lines)


def _story_date(state: State) -> object:
    if state.date is None:
        return None
    date, day = state.date
    return (
        Message("memory.days-later", date=date, count=state.day - day) if day < state.day else date
    )


def _progress(*, over: bool) -> Message:
    return Message("screen.over" if over else "screen.under-way")
