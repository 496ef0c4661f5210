"""All that a viewer knows of a character, a place or any other name."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, or_, select

from edad.ledger.core.audience import Audience, widest
from edad.ledger.core.names import clean_label, nearest
from edad.ledger.core.state.characters import Character
from edad.ledger.entries.history import events_in
from edad.ledger.fights.events import FightStarted
from edad.ledger.messages import Joined
from edad.projections.story.chapters import Chapter, chapters, chapters_around
from edad.projections.story.log import Log
from edad.projections.story.recap import fight_passages
from edad.projections.story.subjects import begins_a_word, subjects_of
from edad.projections.tables.mentions import subject_key, words_of
from edad.projections.tables.queries import outcome_of, seen, standing
from edad.projections.tables.schema import chapters as chapter_rows
from edad.projections.tables.schema import mentions, names
from edad.projections.view import View

# Besides the notes that are filed under the subject, which are all shown.
_LATEST = 30


@dataclass(frozen=True)
class Memory:
    """`session` is the one that it was in, or the last before it."""

    entry: str
    session: Chapter | None
    audience: Audience
    lines: list[Joined]

    def to_json(self) -> dict[str, object]:
        session = self.session and self.session.number
        text = Joined(self.lines, "\n")
        return {"entry": self.entry, "session": session, "audience": self.audience, "text": text}


@dataclass(frozen=True)
class Recall:
    """`earlier` counts the entries left out, and `near` are names to try when nothing is known."""

    subject: str
    character: Character | None
    memories: list[Memory]
    earlier: int
    near: list[str]


def recall(view: View, text: str, *, everything: bool = False) -> Recall:
    text = clean_label(text)
    state = view.state
    subjects = {subject for subject in state.subjects if begins_a_word(text, subject)}
    character = state.named(text) or _fitting(view, text)
    title = state.subjects[next(iter(subjects))] if len(subjects) == 1 else text
    # A name that is known is looked for whole, and any other word by its beginning.
    phrases = {words_of(text) if character else words_of(text).rstrip()}
    conditions = []
    if character:
        known_as, title = _names_of(view, character), character.name
        subjects = subjects_of(view, character, known_as) | (
            set() if state.named(text) else subjects
        )
        phrases |= {words_of(name) for name in known_as}
        conditions.append(mentions.c.who == character.id)
    conditions.append(mentions.c.subject.in_(keys := [*map(subject_key, subjects)]))
    conditions += (mentions.c.words.contains(phrase) for phrase in phrases if phrase.strip())
    columns = mentions.c["position", "entry", "place", "start", "stop", "subject"]
    query = standing(view, mentions, or_(*conditions)).with_only_columns(*columns)
    rows = {row.place: row for row in view.tables.rows(query)}
    others = [place for place, row in rows.items() if row.subject not in keys]
    earlier = set() if everything else set(others[:-_LATEST])
    memories = _memories(view, [row for place, row in rows.items() if place not in earlier])
    known = [*state.subjects.values(), *(c.name for c in state.on_stage())]
    near = [] if memories or character else nearest(text, known)
    return Recall(title, character, memories, len(earlier), near)


def _memories(view: View, rows: list[Row[*tuple[Any, ...]]]) -> list[Memory]:
    """The entry that starts a fight is told as the whole fight."""
    if not rows:
        return []
    log, outcomes = Log(view), [outcome_of(view, row) for row in rows]
    numbers = [event.number for records in outcomes for event in events_in(records, FightStarted)]
    fights = fight_passages(log, chapters(view, "fight", chapter_rows.c.number.in_(numbers)))
    sessions = chapters_around(view, "session", rows[0].start, rows[-1].start)
    memories = []
    for row, records in zip(rows, outcomes, strict=True):
        if started := events_in(records, FightStarted):
            lines = [Joined([fights[started[-1].number].whole])]
        else:
            lines = log.tell(records).lines
        begun = bisect_right(sessions, row.start, key=lambda session: session.after + 1)
        audience = widest(record.audience for record in records)
        memories.append(Memory(row.place, sessions[begun - 1] if begun else None, audience, lines))
    return memories


def _names_of(view: View, character: Character) -> set[str]:
    """With those that the viewer knew them by before."""
    query = select(names.c.name).where(seen(view, names), names.c.who == character.id).distinct()
    return {character.name, *(name for (name,) in view.tables.rows(query))}


def _fitting(view: View, text: str) -> Character | None:
    """The only one, fallen or not, of whose name this begins a word."""
    query = select(names.c.who, names.c.name).where(seen(view, names)).distinct()
    ids = {who for who, name in view.tables.rows(query) if begins_a_word(text, name)}
    return view.state.find(ids.pop()) if len(ids) == 1 else None
