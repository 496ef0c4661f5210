import datetime

from edad.cli.language.output import Output, heading
from edad.cli.language.screens import labelled_line
from edad.cli.language.screens.log import entry_lines
from edad.cli.language.screens.sheet import roster_screen
from edad.ledger.messages import Message
from edad.projections.fights.frames import frame_of
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title
from edad.projections.play.status import Status
from edad.projections.view import View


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
            lines.append(labelled_line("absent", absent))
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
    if status.notes:
        lines += ["", heading(Message("screen.latest-notes"))]
        lines += [entry_lines(note, number) for number, note in status.notes]
    return Output(data, lines)


def _progress(*, over: bool) -> Message:
    return Message("screen.over" if over else "screen.under-way")
