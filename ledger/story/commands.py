import datetime
from hashlib import sha256

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, clean_text, labelled, pick_word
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
        d.emit(NoteWritten(text=clean_text(self.text, "note"), session=self.session))
