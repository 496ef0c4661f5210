from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.story import Adventure, Prepared, Session, Thread


class CampaignCreated(TableEvent):
    """Always the first event. Its random `seed` makes both hash chains this campaign's own."""

    stored_as = "story.campaign-created.v1"
    format: int
    seed: str
    name: str
    system: str

    def apply(self, state: State) -> None:
        state.name, state.system = self.name, self.system


class OptionSet(TableEvent):
    stored_as = "story.option-set.v1"
    key: str
    value: str

    def apply(self, state: State) -> None:
        state.options[self.key] = self.value


class AdventureStarted(TableEvent):
    stored_as = "story.adventure-started.v1"
    number: int
    name: str

    def apply(self, state: State) -> None:
        present = state.open_session.present if state.open_session else {}
        state.adventure = Adventure(self.number, self.name, attendance=dict.fromkeys(present, 1))
        for character in state.on_stage():
            character.faded = not character.known


class AdventureEnded(TableEvent):
    """`share` is an equal part of the award. What it was reckoned from is the GM's."""

    stored_as = "story.adventure-ended.v1"
    number: int
    name: str
    party: tuple[CharacterId, ...]
    share: int

    def apply(self, state: State) -> None:
        if state.adventure:
            state.adventure.over = True


class SessionStarted(TableEvent):
    stored_as = "story.session-started.v1"
    number: int
    date: str
    title: str | None = None
    absent: tuple[CharacterId, ...] = ()

    def apply(self, state: State) -> None:
        state.session = Session(self.number, self.title, self.date, prepared=state.prepared)
        state.prepared = []
        for character in state.player_characters():
            if character.id not in self.absent:
                state.attend(character.id)


class SessionJoined(TableEvent):
    stored_as = "story.session-joined.v1"
    who: CharacterId

    def apply(self, state: State) -> None:
        state.attend(self.who)


class SessionEnded(TableEvent):
    stored_as = "story.session-ended.v1"
    number: int

    def apply(self, state: State) -> None:
        if state.session:
            state.session.over = True
        for character in state.player_characters():
            character.asked.clear()


class DayBegan(TableEvent):
    stored_as = "story.day-began.v1"

    def apply(self, state: State) -> None:
        state.day += 1


class DayDated(TableEvent):
    stored_as = "story.day-dated.v1"
    text: str

    def apply(self, state: State) -> None:
        state.date = (self.text, state.day)


class NoteWritten(TableEvent):
    """With `session`, a recap that belongs to that session, whenever it was written."""

    stored_as = "story.note-written.v1"
    text: str
    session: int | None = None


class NoteFiled(NoteWritten):
    """A note on a `subject`, or one that waits `ahead` for the next session.

    The subject is a name and not an id, so it tells the table of no NPC that the GM did not name.
    """

    stored_as = "story.note-filed.v1"
    subject: str | None = None
    ahead: bool = False
    hidden: bool = False

    def apply(self, state: State) -> None:
        if self.subject:
            state.subjects.setdefault(normalise(self.subject), self.subject)
        if self.ahead:
            state.prepared.append(Prepared(self.text, self.subject, self.hidden))


class ThreadOpened(Event):
    stored_as = "story.thread-opened.v1"
    number: str
    text: str

    def apply(self, state: State) -> None:
        session = state.session.number if state.session else None
        state.threads[self.number] = Thread(self.number, self.text, session)


class ThreadClosed(Event):
    """`thread` is its text, and `text` what came of it."""

    stored_as = "story.thread-closed.v1"
    number: str
    thread: str
    text: str | None = None

    def apply(self, state: State) -> None:
        if thread := state.threads.get(self.number):
            thread.open, thread.outcome = False, self.text
