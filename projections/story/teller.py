"""Chooses what a recap tells of each entry."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from edad.ledger.affinity.events import AffinityShifted
from edad.ledger.characters.events import (
    CharacterAdded,
    CharacterRetired,
    CharacterReturned,
)
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.event import Event
from edad.ledger.entries.events import RollRerolled, SecretShown
from edad.ledger.entries.history import events_in
from edad.ledger.karma.events import KarmaMoved
from edad.ledger.messages import Joined, Message
from edad.ledger.providence.events import GodIntervened
from edad.ledger.store.record import Record
from edad.ledger.story.events import (
    AdventureEnded,
    AdventureStarted,
    DayDated,
    NoteFiled,
    NoteWritten,
    ThreadClosed,
    ThreadOpened,
)
from edad.projections.narration.narrator import Narrator, marked, narrated_events
from edad.projections.narration.story import chapter_title, note_text
from edad.projections.story.attendance import Attendance, attendance
from edad.projections.story.chapters import Chapter, chapters_within
from edad.projections.story.gains import Gains
from edad.projections.story.log import Log
from edad.projections.story.passages import Passage, death, with_given_reason
from edad.projections.story.prose import closed, listed, listed_names, spoken_date, with_reason
from edad.projections.story.turning_points import FightTale, Rerolled, falls, reroll_beats
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import links, notes


class Teller:
    """Reads stretches of the record in order, each entry as it now stands."""

    def __init__(self, log: Log, after: int) -> None:
        self._view = view = log.view
        self._log = log
        self._after = after
        self._corrections = view.corrections(after)
        self._heroes = {c.id for c in view.state.characters.values() if c.role == "pc"}
        # The positions of each entry's rerolls.
        self._rerolls: dict[str, list[int]] = {}
        later = standing(view, links, links.c.kind == "reroll", links.c.start > after)
        for row in view.tables.rows(later):
            self._rerolls.setdefault(row.target, []).append(row.position)
        self._fight: FightTale | None = None
        # An earlier state is slow to fold, and only a fight that is under way needs one.
        begun = chapters_within(view, "fight", after, after)
        self._resumed = view.state_at(after) if begun else None
        self._told: list[Passage] = []
        # What waits for the end of a fight's paragraph.
        self._held: list[Passage] = []
        self._gains = Gains()
        self._lead: object = None
        # The entries whose karma was counted in an award that has been told.
        self._counted: set[str] = set()

    def passages(
        self, after: int, upto: int, *, session: Chapter | None = None, gains: bool = True
    ) -> list[Passage]:
        self._told, self._gains = [], Gains()
        if (state := self._resumed) and (fight := state.open_fight):
            self._open_fight(fight.number, fight.name).resume(state)
        elif self._fight:
            self._lead = self._fight.title
            self._fight.add(Message("recap.fight.resumes"))
        self._resumed = None
        for records in self._view.standing(after, upto, self._corrections):
            if records:
                self._hear(
                    records, in_session=bool(session and records[0].position <= session.upto)
                )
        if self._fight:
            self._fight.add(Message("recap.fight.goes-on"))
            self._close_paragraph(last=True)
        told = [passage for passage in self._told if passage.kind != "award"]
        awards = [passage for passage in self._told if passage.kind == "award"]
        if session:
            told = [self._setting(session), *self._summaries(session), *told]
        return [*told, *(self._gains.passages() if gains else ()), *awards]

    def aftermath(self, after: int, upto: int) -> list[Passage]:
        kinds = ("deed", "death", "award", "amends")
        return [passage for passage in self.passages(after, upto) if passage.kind in kinds]

    @cached_property
    def _attendance(self) -> dict[str, Attendance]:
        view = self._view
        return attendance(view, chapters_within(view, "session", self._after, view.position))

    def _setting(self, session: Chapter) -> Passage:
        name = self._log.namer(session.upto)
        names = [
            name(who)
            for who, came in self._attendance.items()
            if came.during(session.after, session.upto)
        ]
        date = spoken_date(session.date)
        if not names:
            return Passage("setting", Message("recap.played", date=date))
        return Passage("setting", Message("recap.played-with", date=date, who=listed(names)))

    def _summaries(self, session: Chapter) -> Iterator[Passage]:
        view = self._view
        for row in view.tables.rows(standing(view, notes, notes.c.session == session.number)):
            if isinstance(note := view.record(row.position).event, NoteWritten):
                yield Passage("summary", marked(note_text(note), row.audience))

    def _narrator(self, records: list[Record]) -> Narrator:
        namer = self._log.namer(records[-1].position)
        return Narrator(narrated_events(records), self._view.system, namer)

    def _hear(self, records: list[Record], *, in_session: bool) -> None:
        t = self._narrator(records)
        for event in t.all_of("fight.started"):
            self._open_fight(event.number, event.name)
        turned = []
        if positions := self._rerolls.get(place := records[0].place):
            rerolls = events_in([*map(self._view.record, positions)], RollRerolled)
            _, first, last = self._view.locate(place, records[0].position)
            original = self._narrator(list(self._view.records(first - 1, last)))
            turned = list(reroll_beats(t, Rerolled(rerolls, original)))
        if self._fight:
            self._fight.hear(t, turned)
        else:
            for beat in turned:
                self._happen(beat.text)
            for who in filter(self._heroes.__contains__, falls(t)):
                self._happen(Message("recap.falls", who=t.name(who)))
        for audience, event in t.events:
            self._event(t, audience, event, in_session=in_session)
        for ended in t.all_of("story.adventure-ended"):
            self._award(t, ended, place)
        if t.all_of("entry.amended") and place not in self._counted:
            self._amends(t)
        self._deeds(t)
        self._gains.count(t, self._heroes)
        if t.all_of("fight.ended"):
            self._close_paragraph(last=True)
            self._fight = None

    def _event(self, t: Narrator, audience: Audience, event: Event, *, in_session: bool) -> None:
        match event:
            case NoteFiled(ahead=True):
                pass
            case NoteWritten(session=None):
                self._interrupt(Passage("note", marked(note_text(event), audience)))
            case SecretShown() if self._view.viewer != GM:
                for shown in (copy.to_event() for copy in event.events):
                    if isinstance(shown, NoteWritten):
                        lead = Message("recap.lead.revealed")
                        self._interrupt(Passage("note", note_text(shown), lead))
            case DayDated():
                self._interrupt(Passage("setting", closed(event.text)))
            case ThreadOpened():
                text = marked(closed(event.text), audience)
                self._hold(Passage("thread", text, Message("recap.lead.thread")))
            case ThreadClosed():
                text = Joined(closed(part) for part in (event.thread, event.text) if part)
                self._hold(Passage("event", marked(text, audience), Message("recap.lead.solved")))
            case AdventureStarted():
                self._interrupt(Passage("setting", t.message("recap.adventure-begins", event)))
            case CharacterAdded() | CharacterReturned() if in_session and event.who in self._heroes:
                self._happen(Message("recap.arrives", who=t.name(event.who)))
            # A batch of NPCs that is cleared away is bookkeeping.
            case CharacterRetired() if (
                event.who in self._heroes or not t.all_of("character.retired")[1:]
            ):
                if event.dead:
                    self._hold(Passage("death", marked(death(t, event.who), audience)))
                elif event.who in self._heroes:
                    self._happen(with_given_reason(t, t.message("recap.retires", event)))
            case GodIntervened():
                text = with_reason(t.message("recap.intervention", event), event.reason)
                self._happen(marked(text, audience))
            case AffinityShifted():
                pair = (t.name(event.who), t.name(event.toward), audience)
                self._gains.shifts.setdefault(pair, []).append(event)

    def _award(self, t: Narrator, ended: AdventureEnded, entry: str) -> None:
        """With what has been given or taken since, to put it right."""
        view, earned = self._view, Counter[str]()
        for moved in t.all_of("karma.moved"):
            earned[t.name(moved.who)] += moved.amount if moved.kind == "award" else 0
        amending = standing(view, links, links.c.kind == "amend", links.c.target == entry)
        for row in view.tables.rows(amending):
            self._counted.add(row.place)
            for records in view.standing(row.start - 1, row.stop, self._corrections):
                for moved in self._adjustments(later := self._narrator(records)):
                    earned[later.name(moved.who)] += moved.amount
        shares: dict[int, list[str]] = {}
        for name, amount in earned.items():
            shares.setdefault(amount, []).append(name)
        told = [_karma(names, amount) for amount, names in shares.items() if amount]
        text = Joined([t.message("recap.adventure-ends", ended), *map(with_reason, told)])
        self._hold(Passage("award", text, Message("recap.lead.award")))

    def _amends(self, t: Narrator) -> None:
        for moved in self._adjustments(t):
            text = with_reason(_karma([t.name(moved.who)], moved.amount), moved.reason)
            self._hold(Passage("amends", text, Message("recap.lead.amends")))

    def _adjustments(self, t: Narrator) -> list[KarmaMoved]:
        return [
            moved
            for moved in t.all_of("karma.moved")
            if moved.kind == "adjustment" and moved.who in self._heroes and not moved.hidden
        ]

    def _deeds(self, t: Narrator) -> None:
        bonuses: list[KarmaMoved] = [
            event
            for event in t.all_of("karma.moved")
            if event.kind == "bonus" and event.who in self._heroes and not event.hidden
        ]
        if bonuses and not t.all_of("import.rows-imported"):
            who = listed_names(t.name(bonus.who) for bonus in bonuses)
            lead = Message("recap.lead.deed", who=who)
            self._hold(Passage("deed", closed(bonuses[0].reason or "…"), lead))

    def _open_fight(self, number: int, name: str | None) -> FightTale:
        title = Message("recap.lead.fight", name=name)
        if not name:
            title = Message("told.sentence", text=chapter_title("fight", number, None))
        self._fight, self._lead = FightTale(title, self._heroes), title
        return self._fight

    def _happen(self, sentence: object) -> None:
        """Adds a sentence to the fight's paragraph, or to that of the latest events."""
        if self._fight:
            self._fight.add(sentence)
        elif self._told and (last := self._told[-1]).kind == "event" and not last.lead:
            assert isinstance(last.text, Joined)
            last.text.parts.append(sentence)
        else:
            self._told.append(Passage("event", Joined([sentence])))

    def _hold(self, passage: Passage) -> None:
        (self._held if self._fight else self._told).append(passage)

    def _interrupt(self, passage: Passage) -> None:
        self._close_paragraph()
        self._told.append(passage)

    def _close_paragraph(self, *, last: bool = False) -> None:
        if self._fight and (text := self._fight.told()):
            begun = [passage.text for passage in self._told if passage.kind == "fight"]
            # How it ended is too little for a paragraph of its own.
            if last and len(text.parts) == 1 and not self._lead and isinstance(begun[-1], Joined):
                begun[-1].parts += text.parts
            else:
                self._told.append(Passage("fight", text, self._lead))
            self._lead = None
        self._told += self._held
        self._held = []


def _karma(names: list[str], amount: int) -> Message:
    key = "recap.earns" if amount > 0 else "recap.loses"
    return Message(key, who=listed(names), count=len(names), amount=abs(amount))
