"""A stretch of the log as a readable account, before it has a format."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from edad.ledger.audience import GM, TABLE, player_name
from edad.ledger.messages import Message
from edad.projections.chapters import Chapter, chapters_within
from edad.projections.frames import frame_of
from edad.projections.log import Log, LogEntry
from edad.projections.narration.story import chapter_title
from edad.projections.view import View


@dataclass(frozen=True)
class Heading:
    level: int
    text: object


@dataclass(frozen=True)
class Paragraph:
    text: object
    warning: bool = False


Block = Heading | Paragraph | LogEntry
_OPENINGS = {
    "story.adventure-started": (2, "adventure"),
    "story.session-started": (3, "session"),
    "fight.started": (4, "fight"),
}
# Every entry has these for the GM alone, and no account tells them.
_UNTOLD = ("entry.recorded.", "entry.salted.", "dice.typed.")


class Account:
    def __init__(self, view: View, chapter: Chapter | None, *, brief: bool = False) -> None:
        self.view = view
        self.chapter = chapter
        self.brief = brief
        self.after, self.upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
        self._log = Log(view)
        self._later = self._read_later()
        self.holds_secrets = view.viewer == GM and any(
            record.audience != TABLE and not record.type.startswith(_UNTOLD)
            for record in chain(
                view.records(self.after, self.upto), *(entry.records for entry in self._later)
            )
        )

    def blocks(self) -> Iterator[Block]:
        view, name = self.view, self.view.state.name
        chapter = self.chapter
        yield Heading(
            1, Message("export.title", name=name, part=chapter.title) if chapter else name
        )
        if self.holds_secrets:
            yield Paragraph(Message("export.holds-secrets"), warning=True)
        elif player := player_name(view.viewer):
            yield Paragraph(Message("export.for-player", player=player))
        yield from self._body()
        if self._later:
            yield Heading(2, Message("export.added-later"))
            yield from self._later

    def _body(self) -> Iterator[Block]:
        fights = chapters_within(self.view, "fight", self.after, self.upto) if self.brief else []
        for entry in self._log.forward(self.after, self.upto):
            position = entry.records[0].position
            if position > self.after + 1 or self.chapter is None:
                yield from self._headings(entry)
            while fights and fights[0].upto < position:
                fights.pop(0)
            if not fights or position <= fights[0].after:
                yield entry
                continue
            if position == fights[0].after + 1 or position == self.after + 1:
                yield from self._fight_in_brief(fights[0])
            if not _is_a_blow_by_blow(entry):
                yield entry

    def _headings(self, entry: LogEntry) -> Iterator[Heading]:
        if entry.undone or entry.is_of("correction"):
            return
        for kind, (level, word) in _OPENINGS.items():
            for event in entry.teller.all_of(kind):
                name = vars(event).get("name") or vars(event).get("title")
                yield Heading(level, chapter_title(word, event.number, name))

    def _fight_in_brief(self, fight: Chapter) -> Iterator[Paragraph]:
        frame = frame_of(self.view.state_at(min(fight.upto, self.upto)))
        fighters = frame.fighters.values()
        sides = dict.fromkeys(fighter.side for fighter in fighters)
        for side in sides:
            names = [fighter.name for fighter in fighters if fighter.side == side]
            yield Paragraph(Message("told.fight.side", side=side, names=names))
        round = Message(frame.system.fights.round_word)
        key = "export.fight-ended" if frame.over else "export.fight-goes-on"
        yield Paragraph(Message(key, round=round, number=frame.round))
        if down := [fighter.name for fighter in fighters if fighter.down]:
            yield Paragraph(Message("export.down", names=down))
        hurt = [
            Message("export.hp", name=f.name, hp=f.hp, max_hp=f.max_hp)
            for f in fighters
            if not f.down and f.hp != f.max_hp
        ]
        if hurt:
            yield Paragraph(Message("export.wounded", names=hurt))

    def _read_later(self) -> list[LogEntry]:
        """Recaps of these sessions, and what corrects their entries, written after their end."""
        if self.upto == self.view.position:
            return []
        sessions = chapters_within(self.view, "session", self.after, self.upto)
        later = [*self._log.recaps(sessions, self.upto), *self._log.amending(self.after, self.upto)]
        unique = {entry.records[0].position: entry for entry in later}
        return [unique[position] for position in sorted(unique)]


def _is_a_blow_by_blow(entry: LogEntry) -> bool:
    """What a brief account leaves out of a fight. Notes, karma and loot stay."""
    if any(entry.is_of(kind) for kind in ("note", "loot", "story", "affinity")):
        return False
    return entry.is_of("fight") or not (entry.is_of("karma") or entry.is_of("providence"))
