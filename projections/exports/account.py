"""A stretch of the log as a readable account, before it has a format."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from edad.ledger.core.audience import GM, TABLE, player_name
from edad.ledger.messages import Joined, Message, render
from edad.ledger.store.record import Record
from edad.projections.exports.entries import Step, Told, Wording
from edad.projections.exports.headings import Heading, Headings
from edad.projections.exports.summary import Topic, fight_outcome, summary
from edad.projections.fights.frames import frame_of
from edad.projections.processes import shared_out
from edad.projections.story.chapters import Chapter, chapters_within
from edad.projections.story.log import Log, LogEntry
from edad.projections.story.passages import Passage
from edad.projections.story.recap import recap
from edad.projections.view import View


@dataclass(frozen=True)
class Paragraph:
    text: object
    warning: bool = False


@dataclass(frozen=True)
class Summary:
    topics: list[Topic]


@dataclass(frozen=True)
class ImportedRoll:
    """It follows the entry that brought it in."""

    roll: Told


Block = Heading | Paragraph | Passage | Summary | Told | ImportedRoll
# Every entry has these for the GM alone, and no account tells them.
_UNTOLD = ("entry.recorded", "entry.salted", "dice.typed")
# The records that a process tells at a time.
STRETCH = 5000
_TELL_PROGRESS_EVERY = 500


class Account:
    """With no chapter, of the whole campaign. `progress` is told how many records are done."""

    def __init__(
        self, view: View, chapter: Chapter | None, *, brief: bool = False, recap: bool = False
    ) -> None:
        self.view = view
        self.chapter = chapter
        self.brief = brief
        self.recap = recap
        self.after, self.upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
        self.progress: Callable[[int], None] = lambda done: None
        self._done = 0

    @cached_property
    def title(self) -> object:
        name, chapter = self.view.state.name, self.chapter
        return Message("export.title", name=name, part=chapter.title) if chapter else name

    @cached_property
    def holds_secrets(self) -> bool:
        if self.view.viewer != GM:
            return False
        if self.recap:
            own, public = (
                (render(p.whole, "en") for told in recap(view, self.chapter) for p in told.passages)
                for view in (self.view, self.view.as_seen_by(TABLE))
            )
            return any(one != other for one, other in zip_longest(own, public))
        later = (entry.records for entry in self._read_later(Log(self.view)))
        return any(
            record.audience != TABLE and record.kind not in _UNTOLD
            for record in chain(self.view.records(self.after, self.upto), *later)
        )

    def records(self) -> Iterator[Record]:
        for record in self.view.records(self.after, self.upto):
            self._reach(record.position)
            yield record

    def entries(self) -> Iterator[LogEntry]:
        """Each one once, with nothing summed up: those of the stretch, then those added later."""
        return chain(self._within(), self._later)

    def imported_rolls(self, entry: LogEntry) -> Iterator[LogEntry]:
        for roll in entry.imported_rolls():
            self._reach(roll.records[0].position)
            yield roll

    def blocks(self, language: str) -> Iterator[Block]:
        yield Heading(1, self.title)
        if self.holds_secrets:
            yield Paragraph(Message("export.holds-secrets"), warning=True)
        elif player := player_name(self.view.viewer):
            yield Paragraph(Message("export.for-player", player=player))
        yield from self._story() if self.recap else self._entries(language)

    def _story(self) -> Iterator[Block]:
        told = False
        for episode in recap(self.view, self.chapter):
            if session := episode.session:
                if not (self.chapter and self.chapter.kind == "session"):
                    yield Heading(2, session.title, f"session-{session.number}")
                self.progress(session.upto - self.after)
            yield from episode.passages
            told = True
        if not told:
            yield Paragraph(Message("recap.nothing"))

    def _entries(self, language: str) -> Iterator[Block]:
        wording = Wording(self._log.view, language, self.brief)
        if topics := summary(self._log.view, self.chapter):
            yield Summary(topics)
        yield Heading(2, Message("export.account"), "account")
        yield from self._body(wording)
        if later := list(filter(None, map(wording.tidied, self._later))):
            yield Heading(2, Message("export.added-later"), "later")
            yield from later

    @cached_property
    def _log(self) -> Log:
        """With no warning of secrets, it uses the table's view, so no balance leaks one."""
        if self.view.viewer != GM or self.holds_secrets:
            return Log(self.view)
        return Log(self.view.as_seen_by(TABLE))

    @cached_property
    def _later(self) -> list[LogEntry]:
        return self._read_later(self._log)

    def _within(self) -> Iterator[LogEntry]:
        for entry in self._log.forward(self.after, self.upto):
            self._reach(entry.records[0].position)
            yield entry

    def _reach(self, position: int) -> None:
        if (done := position - self.after) >= self._done + _TELL_PROGRESS_EVERY:
            self._done = done
            self.progress(done)

    def _body(self, wording: Wording) -> Iterator[Block]:
        fights = deque(
            chapters_within(self.view, "fight", self.after, self.upto) if self.brief else ()
        )
        headings = Headings(self.chapter)
        summed_up = None
        for step in self._steps(wording):
            self._reach(step.position)
            yield from headings.before(step.turn)
            while fights and fights[0].upto < step.position:
                fights.popleft()
            in_brief = bool(fights) and step.position > fights[0].after
            if in_brief and summed_up is not fights[0]:
                yield from self._fight_in_brief(summed_up := fights[0])
            if step.told and not (in_brief and step.is_blow_by_blow):
                yield step.told
            if step.has_rolls and not self.brief:
                for position, roll in wording.rolls_of(step):
                    self._reach(position)
                    yield ImportedRoll(roll)

    def _steps(self, wording: Wording) -> Iterator[Step]:
        stretches = list(self.view.stretches(self.after, self.upto, STRETCH))
        with closing(shared_out(wording.steps, stretches)) as told:
            yield from chain.from_iterable(told)

    def _fight_in_brief(self, fight: Chapter) -> Iterator[Paragraph]:
        frame = frame_of(self._log.view.state_at(min(fight.upto, self.upto)), find_moves=list)
        fighters = frame.fighters.values()
        told = [
            Message("told.fight.side", side=s, names=[f.name for f in fighters if f.side == s])
            for s in dict.fromkeys(fighter.side for fighter in fighters)
        ]
        hurt = [
            Message("export.hp", name=f.name, hp=f.hp, max_hp=f.max_hp)
            for f in fighters
            if not f.down and f.hp != f.max_hp
        ]
        wounded = [Message("export.wounded", names=hurt)] if hurt else []
        yield Paragraph(Joined([*told, *fight_outcome(frame), *wounded]))

    def _read_later(self, log: Log) -> list[LogEntry]:
        """Recaps of these sessions, and what corrects their entries, written after their end."""
        if self.upto == self.view.position:
            return []
        sessions = chapters_within(self.view, "session", self.after, self.upto)
        later = [*log.recaps(sessions, self.upto), *log.amending(self.after, self.upto)]
        unique = {entry.records[0].position: entry for entry in later}
        return [unique[position] for position in sorted(unique)]
