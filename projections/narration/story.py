import datetime
import re

from edad.ledger.core.names import normalise
from edad.ledger.core.options import option_name, value_name
from edad.ledger.core.state.story import Prepared
from edad.ledger.messages import Message
from edad.ledger.story.events import (
    AdventureEnded,
    CampaignCreated,
    NoteFiled,
    NoteWritten,
    OptionSet,
    SessionStarted,
    ThreadClosed,
)
from edad.projections.narration.narrator import Narrator, aside, narrates


def chapter_title(kind: str, number: int, name: str | None) -> Message:
    key = "told.titled" if name else "told.untitled"
    return Message(key, kind=Message(f"word.{kind}"), number=number, name=name)


@narrates("story.campaign-created")
def _created(t: Narrator, event: CampaignCreated) -> object:
    return t.message("told.story.created", event, system=Message(f"system.{event.system}"))


@narrates("story.adventure-ended")
def _ended(t: Narrator, event: AdventureEnded) -> object:
    unequal = t.all_of("karma.shared-by-attendance")
    t.say(t.message("told.karma.by-attendance" if unequal else "told.story.adventure-ended", event))
    # The event holds only those who share, so the others are known only with the state.
    playing = t.now.player_characters() if t.now else []
    names = [character.name for character in playing if character.id not in event.party]
    return Message("told.story.left-out", names=names, count=len(names)) if names else None


@narrates("story.session-started")
def _session(t: Narrator, event: SessionStarted) -> object:
    title = aside(Message("told.story.session", number=event.number), event.title)
    date = datetime.date.fromisoformat(event.date)
    t.say(Message("told.story.session-opens", title=title, date=date))
    return t.message("told.story.absent", event, count=len(event.absent)) if event.absent else None


def note_text(note: NoteWritten | Prepared) -> object:
    """After its subject, unless it names it."""
    subject = note.subject if isinstance(note, NoteFiled | Prepared) else None
    if not subject or re.search(rf"\b{re.escape(normalise(subject))}\b", normalise(note.text)):
        return note.text
    return Message("told.story.on", subject=subject, text=note.text)


@narrates("story.note-written", "story.note-filed")
def _note(t: Narrator, event: NoteWritten) -> object:
    text = note_text(event)
    if isinstance(event, NoteFiled) and event.ahead:
        return Message("told.story.ahead", text=text)
    return t.message("told.story.recap", event, text=text) if event.session else text


@narrates("story.thread-closed")
def _thread_closed(t: Narrator, event: ThreadClosed) -> object:
    t.say(Message("told.story.thread-ends", number=event.number, thread=event.thread))
    t.new_line()
    return event.text and Message("told.story.outcome", text=event.text)


@narrates("story.option-set")
def _option_set(t: Narrator, event: OptionSet) -> object:
    value = value_name(t.system, event.key, event.value)
    return Message("told.story.option-set", key=option_name(event.key), value=value)
