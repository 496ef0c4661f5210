"""The story without the bookkeeping: what is worth telling of each session, chosen by rule."""

from collections.abc import Iterator
from dataclasses import dataclass

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import marked
from edad.projections.story.chapters import Chapter, chapters_within, find_chapter, next_start
from edad.projections.story.log import Log
from edad.projections.story.passages import Passage
from edad.projections.story.prose import closed
from edad.projections.story.teller import Teller
from edad.projections.view import View

# When a reminder has too much to tell, the last of these go first, and the oldest of each.
_MEMORABLE = (
    "summary",
    "death",
    "award",
    "amends",
    "note",
    "fight",
    "event",
    "deed",
    "bonds",
    "loot",
)
MOST_REMINDERS = 7
_MOST_THREADS = 5


@dataclass(frozen=True)
class Episode:
    """With no `session`, what came before the first one."""

    session: Chapter | None
    passages: list[Passage]


def recap(view: View, chapter: Chapter | None = None) -> Iterator[Episode]:
    """Each session in turn. The last one closes on what is still unresolved."""
    episodes = _episodes(view, chapter)
    if (last := next(episodes, None)) is None:
        return
    for episode in episodes:
        yield last
        last = episode
    if last.session:
        last.passages.extend(_still_open(view, last.session, chapter))
    yield last


def _still_open(view: View, session: Chapter, chapter: Chapter | None) -> list[Passage]:
    """The latest threads that were left open, less those that this session has just told."""
    state = view.state_at(chapter.upto) if chapter and view.state.threads else view.state
    told = [
        marked(closed(thread.text), TABLE if thread.number.isdigit() else GM)
        for thread in state.threads.values()
        if thread.open and thread.session != session.number
    ]
    lead = Message("recap.lead.still-open")
    return [Passage("thread", Joined(told[-_MOST_THREADS:]), lead)] if told else []


def _episodes(view: View, chapter: Chapter | None) -> Iterator[Episode]:
    """A chapter also has the award, the deeds and the amends that followed its end."""
    after, upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
    sessions = chapters_within(view, "session", after, upto)
    teller = Teller(Log(view), after)
    starts = [max(after, session.after) for session in sessions]
    first = starts[0] if starts else upto
    # What is handed out before the first session is the making of the characters, and no loot.
    opening = teller.passages(after, first, gains=not sessions) if after < first else []
    if chapter and chapter.kind == "adventure":
        # Its title has said that it begins.
        opening = opening[1:]

    def aftermath() -> list[Passage]:
        if chapter is None or chapter.kind == "fight":
            return []
        until = min(next_start(view, "session", upto), next_start(view, chapter.kind, upto))
        return teller.aftermath(upto, until)

    if not sessions:
        opening += aftermath()
    if opening:
        yield Episode(None, opening)
    for session, start, stop in zip(sessions, starts, [*starts[1:], upto], strict=False):
        passages = teller.passages(start, stop, session=session)
        if session is sessions[-1]:
            passages += aftermath()
        yield Episode(session, passages)


def previously(view: View) -> Episode | None:
    """The last session that is over, in a few passages. The GM's own summary goes first."""
    latest = view.state.session
    if not (number := latest and (latest.number if latest.over else latest.number - 1)):
        return None
    [episode] = _episodes(view, find_chapter(view, "session", str(number)))
    told = episode.passages
    summed_up = any(passage.kind == "summary" for passage in told)
    kinds = _MEMORABLE[: 2 if summed_up else None]
    ranked = sorted((kinds.index(p.kind), -n) for n, p in enumerate(told) if p.kind in kinds)
    kept = sorted(-n for _, n in ranked[:MOST_REMINDERS])
    return Episode(episode.session, [told[n] for n in kept])


def fight_passage(view: View, fight: Chapter) -> Passage:
    return fight_passages(Log(view), [fight])[fight.number]


def fight_passages(log: Log, fights: list[Chapter]) -> dict[int, Passage]:
    """By number. They share a teller, which looks up all that came after the first."""
    if not fights:
        return {}
    teller = Teller(log, fights[0].after)
    return {fight.number: _as_one(teller, fight) for fight in fights}


def _as_one(teller: Teller, fight: Chapter) -> Passage:
    told = teller.passages(fight.after, fight.upto)
    parts = [passage for passage in told if passage.kind in ("fight", "death")]
    return Passage("fight", Joined(passage.text for passage in parts), parts[0].lead)
