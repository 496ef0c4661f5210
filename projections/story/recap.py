"""The story without the bookkeeping: what is worth telling of each session, chosen by rule."""

from collections.abc import Iterator
from dataclasses import dataclass

from edad.ledger.messages import Joined
from edad.projections.story.chapters import Chapter, chapters_within, find_chapter, next_start
from edad.projections.story.passages import Passage
from edad.projections.story.teller import Teller
from edad.projections.view import View

# When a reminder has too much to tell, the last of these go first, and the oldest of each.
_MEMORABLE = ("summary", "death", "award", "note", "fight", "event", "deed", "bonds", "loot")
_MOST_REMINDERS = 7


@dataclass(frozen=True)
class Episode:
    """With no `session`, what came before the first one."""

    session: Chapter | None
    passages: list[Passage]


def recap(view: View, chapter: Chapter | None = None) -> Iterator[Episode]:
    """A session's recap also has the award and the heroic deeds that followed its end."""
    after, upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
    sessions = chapters_within(view, "session", after, upto)
    teller = Teller(view, after)
    starts = [max(after, session.after) for session in sessions]
    first = starts[0] if starts else upto
    # What is handed out before the first session is the making of the characters, and no loot.
    opening = teller.passages(after, first, gains=not sessions) if after < first else []
    if chapter and chapter.kind == "adventure":
        # Its title has said that it begins.
        opening = opening[1:]
    if opening:
        yield Episode(None, opening)
    for session, start, stop in zip(sessions, starts, [*starts[1:], upto], strict=False):
        passages = teller.passages(start, stop, session=session)
        if chapter and chapter.kind == "session":
            passages += teller.aftermath(stop, next_start(view, "session", stop))
        yield Episode(session, passages)


def previously(view: View) -> Episode | None:
    """The last session that is over, in a few passages. The GM's own summary goes first."""
    latest = view.state.session
    if not (number := latest and (latest.number if latest.over else latest.number - 1)):
        return None
    [episode] = recap(view, find_chapter(view, "session", str(number)))
    told = episode.passages
    summed_up = any(passage.kind == "summary" for passage in told)
    kinds = _MEMORABLE[: 2 if summed_up else None]
    ranked = sorted((kinds.index(p.kind), -n) for n, p in enumerate(told) if p.kind in kinds)
    kept = sorted(-n for _, n in ranked[:_MOST_REMINDERS])
    return Episode(episode.session, [told[n] for n in kept])


def fight_passage(view: View, fight: Chapter) -> Passage:
    told = Teller(view, fight.after).passages(fight.after, fight.upto)
    parts = [passage for passage in told if passage.kind in ("fight", "death")]
    return Passage("fight", Joined(passage.text for passage in parts), parts[0].lead)
