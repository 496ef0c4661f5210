"""A fight in a few sentences: who met whom, what turned it, and how it ended."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import RollRerolled
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import Narrator
from edad.projections.narration.rolls import what_was_rerolled
from edad.projections.story.prose import listed_names

_MOST_BEATS = 7
_WAYS_TO_FELL = 3
# Any other power is the roller's own.
_HANDS = {"told.reroll.god": "god", "told.reroll.forced": "fate"}


class Weight(IntEnum):
    """When a fight has too much to tell, the lightest goes first."""

    CRITICAL = 1
    MOVEMENT = 2
    FOE_FALLS = 3
    REROLL = 4
    HERO_FALLS = 5
    ALWAYS = 6


@dataclass
class Beat:
    weight: Weight
    text: object
    # Plain falls, which are told together for each one who struck.
    striker: str | None = None
    felled: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rerolled:
    """The rerolls of an entry, oldest first, and the entry as it first came out."""

    rerolls: list[RollRerolled]
    first: Narrator


def falls(t: Narrator) -> dict[str, str | None]:
    """Each one who fell in an entry, and who struck them if anyone did."""
    aimed = {e.action.target: e.action.actor for e in t.all_of("fight.declared")}
    aimed |= {roll.against: roll.by for roll in t.rolls if roll.by}
    return {event.who: aimed.get(event.who) for event in t.all_of("character.fell")}


def reroll_beats(t: Narrator, rerolled: Rerolled) -> Iterator[Beat]:
    """A reroll is told if it turned something, and a god's hand even if it did not."""
    now, before = falls(t), falls(rerolled.first)
    felled = {who: by for who, by in now.items() if by and who not in before}
    spared = [who for who in before if who not in now]
    had_succeeded = {r.key: r.had_succeeded for r in reversed(rerolled.rerolls)}
    for key, reroll in {r.key: r for r in rerolled.rerolls}.items():
        roll = next((roll for roll in t.rolls if roll.key == key), None)
        change = (had_succeeded[key], roll and roll.success)
        hand = _HANDS.get(reroll.power, "own")
        victims = [who for who, by in felled.items() if by == reroll.by]
        if victims:
            result, whom, felled = "fells", victims, {}
        elif spared and (hand != "own" or spared == [reroll.by]):
            result, whom, spared = "spares", spared, []
        elif change in ((False, True), (True, False)):
            result, whom = "succeeds" if change[1] else "fails", []
        elif hand == "god":
            result, whom = "stands", []
        else:
            continue
        text = Message(
            f"recap.reroll.{hand}.{result}",
            who=t.name(reroll.by),
            whom=whom and listed_names(map(t.name, whom)),
            count=len(whom),
            what=what_was_rerolled(roll, reroll.purpose, t.system),
        )
        weight = Weight.ALWAYS if hand == "god" else Weight.REROLL
        yield Beat(weight, text, felled=victims)


class FightTale:
    """Hears a fight's entries in turn. `heroes` are the player characters."""

    def __init__(self, title: Message, heroes: Container[str]) -> None:
        self.title = title
        self._heroes = heroes
        self._sides: dict[str, str] = {}
        self._down: set[str] = set()
        self._round = 0
        self._beats: list[Beat] = []
        self._felled = 0

    def resume(self, state: State) -> None:
        """For a fight that was left open at the end of a session."""
        assert state.fight
        self._sides = {who: state.fight.fighters[who].side for who in state.fight.present()}
        self._down = {who for who in self._sides if state.character(who).down}
        self._round = state.fight.round
        self.add(Message("recap.fight.resumes"))

    def add(self, text: object, weight: Weight = Weight.ALWAYS) -> None:
        self._beats.append(Beat(weight, text))

    def hear(self, t: Narrator, rerolls: list[Beat]) -> None:
        self._arrivals(t)
        self._beats += rerolls
        self._blows(t, told={who for beat in rerolls for who in beat.felled})
        for event in t.all_of("character.rose"):
            self._down.discard(event.who)
            self.add(Message("recap.fight.rises", who=t.name(event.who)), Weight.MOVEMENT)
        dead = {event.who for event in t.all_of("character.retired") if event.dead}
        self._down |= dead
        for who in (event.who for event in t.all_of("fight.left")):
            if who not in self._down:
                self._sides.pop(who, None)
                self.add(Message("recap.fight.leaves", who=t.name(who)), Weight.MOVEMENT)
        for event in t.all_of("fight.turn-set"):
            self._round = event.round
        if t.all_of("fight.ended"):
            word = Message(t.system.fights.round_word)
            key = f"recap.fight.{self._ending()}"
            self.add(Message(key, round=word, number=self._round))

    def told(self) -> Joined | None:
        """What has happened since this was last asked."""
        beats, self._beats = self._beats, []
        optional = [beat for beat in beats if beat.weight < Weight.ALWAYS]
        cut = {id(beat) for beat in sorted(optional, key=lambda b: b.weight)[:-_MOST_BEATS]}
        return Joined(beat.text for beat in beats if id(beat) not in cut) if beats else None

    def _arrivals(self, t: Narrator) -> None:
        if not (joined := t.all_of("fight.joined")):
            return
        self._sides |= {event.who: event.side for event in joined}
        self._down |= {event.who for event in joined if event.down}
        if not t.all_of("fight.started"):
            names = listed_names(event.name for event in joined)
            self.add(Message("recap.fight.joins", who=names, count=len(joined)), Weight.MOVEMENT)
            return
        side = next((event for event in joined if event.who in self._heroes), joined[0]).side
        ours = [event for event in joined if event.side == side]
        theirs = [event for event in joined if event.side != side]
        key = "faces" if theirs else "alone"
        if theirs and all(event.surprised for event in ours):
            key, ours, theirs = "surprises", theirs, ours
        elif theirs and all(event.surprised for event in theirs):
            key = "surprises"
        who, whom = (side and listed_names(e.name for e in side) for side in (ours, theirs))
        self.add(Message(f"recap.fight.{key}", who=who, whom=whom, count=len(ours)))

    def _blows(self, t: Narrator, told: set[str]) -> None:
        rule = t.system.fights.critical_rule
        criticals = {e.whom: e.who for e in t.all_of("fight.rule-applied") if e.rule == rule}
        fallen = falls(t)
        self._down.update(fallen)
        for whom, by in criticals.items():
            if whom not in fallen:
                text = Message("recap.fight.critical", who=t.name(by), whom=t.name(whom))
                self.add(text, Weight.CRITICAL)
        for whom, by in fallen.items():
            hero = whom in self._heroes
            weight = Weight.HERO_FALLS if hero else Weight.FOE_FALLS
            if whom in told:
                continue
            if by is None:
                self.add(Message("recap.falls", who=t.name(whom)), weight)
            elif hero or whom in criticals:
                key = "critical-fells" if whom in criticals else "falls-to"
                self.add(Message(f"recap.fight.{key}", who=t.name(by), whom=t.name(whom)), weight)
            else:
                self._fell(t, by, whom)

    def _fell(self, t: Narrator, by: str, whom: str) -> None:
        earlier = next((beat for beat in self._beats if beat.striker == by), None)
        if earlier:
            self._beats.remove(earlier)
        felled = list(dict.fromkeys([*(earlier.felled if earlier else ()), whom]))
        key = f"recap.fight.fells-{self._felled % _WAYS_TO_FELL + 1}"
        self._felled += 1
        text = Message(key, who=t.name(by), whom=listed_names(map(t.name, felled)))
        self._beats.append(Beat(Weight.FOE_FALLS, text, by, felled))

    def _ending(self) -> str:
        ours = {side for who, side in self._sides.items() if who in self._heroes}
        standing = {side for who, side in self._sides.items() if who not in self._down}
        if len(ours) != 1 or not standing or not set(self._sides.values()) - ours:
            return "ends"
        return "won" if standing == ours else "ends" if standing & ours else "lost"
