import datetime
from hashlib import sha256

from edad.ledger.core.audience import GM
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import (
    candidates,
    clean_label,
    clean_text,
    labelled,
    normalise,
    pick_word,
)
from edad.ledger.core.options import options_of
from edad.ledger.core.secrecy import Hideable
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.story import Session
from edad.ledger.core.system import SYSTEMS
from edad.ledger.health.wounds import settle_stage
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.story.events import (
    AdventureStarted,
    CampaignCreated,
    DayBegan,
    DayDated,
    NoteFiled,
    NoteWritten,
    OptionSet,
    SessionEnded,
    SessionJoined,
    SessionStarted,
)
from edad.ledger.version import FORMAT


class Init(Command):
    stored_as = "story.init.v1"
    undoable = False
    founds = True
    name: str
    system: str = SYSTEMS[0]

    def decide(self, d: Decision) -> None:
        if d.state.system:
            raise Refusal("story.already-founded", name=d.state.name)
        d.emit(
            CampaignCreated(
                format=FORMAT,
                seed=sha256(f"seed {d.request}".encode()).hexdigest()[:32],
                name=clean_label(self.name),
                system=pick_word("system", self.system, labelled("system", SYSTEMS)),
            )
        )


def find_option(state: State, text: str) -> str:
    return pick_word("option", text, labelled("typed.setting", options_of(state)))


class SetOption(Command):
    stored_as = "story.set-option.v1"
    key: str
    value: str

    def decide(self, d: Decision) -> None:
        [key] = d.resolve("option", lambda: [find_option(d.state, self.key)])
        d.emit(OptionSet(key=key, value=options_of(d.state)[key].read(self.value, key)))
        settle_stage(d)


class StartAdventure(Command):
    stored_as = "story.start-adventure.v1"
    name: str

    def decide(self, d: Decision) -> None:
        last = d.state.adventure
        if last and not last.over:
            raise Refusal("story.adventure-open", name=last.name)
        d.emit(AdventureStarted(number=last.number + 1 if last else 1, name=clean_label(self.name)))


class StartSession(Command):
    stored_as = "story.start-session.v1"
    date: datetime.date
    title: str | None = None
    absent: str | None = None

    def decide(self, d: Decision) -> None:
        last = d.state.session
        if last and not last.over:
            raise Refusal("story.session-open", number=last.number)
        absent = [] if self.absent is None else d.attendees(self.absent)
        if npc := next((c for c in absent if c.role != "pc"), None):
            raise Refusal("story.not-a-pc", name=npc.name)
        d.emit(
            SessionStarted(
                number=last.number + 1 if last else 1,
                date=self.date.isoformat(),
                title=None if self.title is None else clean_label(self.title),
                absent=tuple(character.id for character in absent),
            )
        )


def _open_session(d: Decision) -> Session:
    if (session := d.state.open_session) is None:
        raise Refusal("story.no-session")
    return session


class JoinSession(Command):
    stored_as = "story.join-session.v1"
    who: str

    def decide(self, d: Decision) -> None:
        session = _open_session(d)
        for character in d.attendees(self.who):
            if character.role != "pc":
                raise Refusal("story.not-a-pc", name=character.name)
            if character.id in session.present:
                raise Refusal("story.already-present", name=character.name)
            d.emit(SessionJoined(who=character.id))


class EndSession(Command):
    stored_as = "story.end-session.v1"
    seals = True

    def decide(self, d: Decision) -> None:
        d.emit(SessionEnded(number=_open_session(d).number))
        if d.state.open_fight:
            d.warn("story.fight-goes-on")


class BeginDay(Command):
    stored_as = "story.begin-day.v1"

    def decide(self, d: Decision) -> None:
        d.emit(DayBegan())


class DateDay(BeginDay):
    """`text` is the new day's date in the story."""

    stored_as = "story.date-day.v1"
    text: str

    def decide(self, d: Decision) -> None:
        super().decide(d)
        d.emit(DayDated(text=clean_label(self.text)))


class WriteNote(Hideable):
    stored_as = "story.write-note.v1"
    text: str
    session: int | None = None

    def decide(self, d: Decision) -> None:
        self.hide(d)
        held = d.state.session.number if d.state.session else 0
        if self.session is not None and not 1 <= self.session <= held:
            what = Message("word.session")
            raise Refusal("input.no-such-number", what=what, number=self.session, last=held)
        d.emit(self._note(d, clean_text(self.text, "note")))

    def _note(self, d: Decision, text: str) -> NoteWritten:
        return NoteWritten(text=text, session=self.session)


class FileNote(WriteNote):
    """A note `on` a subject, or `ahead` for the next session."""

    stored_as = "story.file-note.v1"
    on: str | None = None
    ahead: bool = False

    def _note(self, d: Decision, text: str) -> NoteWritten:
        subject = None
        if (on := self.on) is not None:
            [subject] = d.resolve("subject", lambda: [_in_full(d, clean_label(on))])
        return NoteFiled(
            text=text,
            session=self.session,
            subject=subject,
            ahead=self.ahead,
            hidden=d.secrecy is not None,
        )


def _in_full(d: Decision, subject: str) -> str:
    """A beginning stands for a name only if the note's readers are sure to know that name."""
    secret = d.secrecy == GM
    known = [c.name for c in d.state.on_stage() if secret or c.role == "pc"]
    known += d.state.subjects.values() if secret else ()
    fits = candidates(subject, ((name, normalise(name)) for name in known))
    return fits[0][0] if len(fits) == 1 else subject
