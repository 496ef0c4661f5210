"""What stands at the top of an account: who was there, the fights, deaths, karma and loot."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from edad.ledger.characters.holders import holder_name
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Joined, Message
from edad.projections.fights.frames import Frame, frame_of
from edad.projections.karma.review import Review, review
from edad.projections.narration.belongings import so_many
from edad.projections.narration.narrator import aside
from edad.projections.story.chapters import Chapter, chapters_within
from edad.projections.story.log import Log
from edad.projections.story.passages import death
from edad.projections.tables.queries import outcome_of, standing, within
from edad.projections.tables.schema import goods, presence
from edad.projections.view import View

_MOST_FIGHTS = 12


@dataclass(frozen=True)
class Topic:
    label: Message
    lines: list[object]


def summary(view: View, chapter: Chapter | None) -> list[Topic]:
    """Only what still stands counts, even if it was corrected after the chapter's end."""
    reviewed = review(view, chapter, brief=True)
    topics = {
        "when": _when(reviewed.sessions),
        "present": _attendance(reviewed),
        "fights": _fights(view, reviewed),
        "deaths": _deaths(view, reviewed),
        "karma": _karma(reviewed),
        "loot": _loot(view, reviewed),
    }
    found = [Topic(Message(f"export.summary.{id}"), list(lines)) for id, lines in topics.items()]
    return [topic for topic in found if topic.lines]


def fight_outcome(frame: Frame) -> list[Message]:
    round = Message(frame.system.fights.round_word)
    key = "export.fight-ended" if frame.over else "export.fight-goes-on"
    down = [fighter.name for fighter in frame.fighters.values() if fighter.down]
    fallen = [Message("export.down", names=down)] if down else []
    return [Message(key, round=round, number=frame.round), *fallen]


def _when(sessions: list[Chapter]) -> Iterator[object]:
    dates = sorted(session.date for session in sessions)
    if len(dates) == 1:
        yield dates[0]
    elif dates:
        yield Message("export.sessions", count=len(dates), first=dates[0], last=dates[-1])


def _attendance(reviewed: Review) -> Iterator[object]:
    held = len(reviewed.sessions)

    def told(character: Character, count: int) -> object:
        share = Message("export.attended", count=count, of=held) if count < held else None
        return aside(character.name, character.player, share)

    if present := [told(a.character, a.sessions) for a in reviewed.accounts if a.sessions]:
        yield present
    if held and (absent := [a.character.name for a in reviewed.accounts if not a.sessions]):
        yield Message("export.absent", names=absent, count=len(absent))


def _fights(view: View, reviewed: Review) -> Iterator[object]:
    fights = chapters_within(view, "fight", reviewed.after, reviewed.upto)
    if earlier := len(fights[:-_MOST_FIGHTS]):
        yield Message("export.earlier-fights", count=earlier)
    for fight in fights[-_MOST_FIGHTS:]:
        frame = frame_of(view.state_at(min(fight.upto, reviewed.upto)), find_moves=list)
        yield Joined([Message("told.sentence", text=fight.title), *fight_outcome(frame)])


def _deaths(view: View, reviewed: Review) -> Iterator[object]:
    """Those of player characters."""
    inside = within(presence, reviewed.after, reviewed.upto)
    log = Log(view)
    heroes = [c.id for c in reviewed.state.characters.values() if c.role == "pc"]
    retired = presence.c.kind == "retired", presence.c.who.in_(heroes)
    for row in view.tables.rows(standing(view, presence, inside, *retired)):
        told = log.tell(outcome_of(view, row)).narrator
        if any(event.dead for event in told.all_of("character.retired")):
            yield death(told, row.who)


def _karma(reviewed: Review) -> Iterator[object]:
    for account in reviewed.accounts:
        moved = [amount for amount in (account.gains.total(), -account.spends.total()) if amount]
        if moved:
            yield Message(
                "export.karma",
                name=account.character.name,
                opening=account.opening,
                closing=account.closing,
                moved=[Message("told.signed", amount=amount) for amount in moved],
            )


def _loot(view: View, reviewed: Review) -> Iterator[object]:
    inside = within(goods, reviewed.after, reviewed.upto)
    changes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in view.tables.rows(standing(view, goods, inside)):
        changes[row.who][row.thing] += row.amount
    for who, things in changes.items():
        character = reviewed.state.character(who)
        name = holder_name(character)
        told = [
            so_many(n, t) if n > 0 else Message("export.thing-lost", things=so_many(-n, t))
            for t, n in things.items()
            if n
        ]
        if told and character.role == "pc":
            yield Message("told.labelled", label=name, text=told)
