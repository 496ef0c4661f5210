"""The end of an adventure: the party's share of the karma used against it, and providence."""

from fractions import Fraction
from math import floor

from edad.ledger.core import options
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.lookup import not_model
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.story import Adventure
from edad.ledger.core.system import load_system
from edad.ledger.karma.events import AwardReckoned, Foe, SharedByAttendance
from edad.ledger.karma.movements import move
from edad.ledger.providence.pools import find_cult, reward
from edad.ledger.refusal import Refusal
from edad.ledger.story.events import AdventureEnded


def reckon(state: State, adventure: Adventure, fraction: str) -> AwardReckoned:
    """A foe's worth is read at the end, so a forgotten one can still be set after its fight."""
    fought = dict(adventure.foes)
    if fight := state.open_fight:
        for who in fight.foes():
            fought.setdefault(who, fight.number)
    system = load_system(state.system)
    foes = [
        Foe(
            who=foe.id,
            fight=fought[foe.id],
            worth=system.purchases.worth(state, foe),
            stated="worth" in foe.stats,
            spent=adventure.spent_by_npcs.get(foe.id, 0),
        )
        for foe in map(state.character, fought)
    ]
    return AwardReckoned(foes=tuple(foes), stated=adventure.stated_against, fraction=fraction)


def round_half_up(amount: Fraction) -> int:
    return floor(amount + Fraction(1, 2))


def share_of(reckoning: AwardReckoned, parts: int, taken: int = 1) -> int:
    pot = reckoning.against * Fraction(reckoning.fraction)
    return round_half_up(pot * taken / parts) if parts else 0


class Precept(Frozen):
    who: str
    cult: str
    points: int


class _Ending(Command):
    fraction: str | None = None
    party: str | None = None
    precepts: tuple[Precept, ...] = ()


class EndAdventureV1(_Ending):
    stored_as = "award.end-adventure.v1"

    def upcast(self) -> Command:
        return EndAdventure(**vars(self))


class EndAdventure(_Ending):
    stored_as = "award.end-adventure.v2"
    by_attendance: bool = False

    def decide(self, d: Decision) -> None:
        if (adventure := d.state.open_adventure) is None:
            raise Refusal("story.no-adventure")
        d.require(not d.state.open_fight, "karma.fight-still-open")
        party = d.state.player_characters()
        if self.party is not None:
            party = [not_model(character) for character in d.characters(self.party)]
        precepts = self._precepts(d, party)
        fraction = options.KARMA_FRACTION.value(d.state)
        if self.fraction is not None:
            fraction = options.fraction(self.fraction, "--fraction")
        reckoning = reckon(d.state, adventure, fraction)
        if worthless := [d.state.character(f.who).name for f in reckoning.foes if not f.worth]:
            d.warn("karma.worthless", names=worthless)
        share = share_of(reckoning, len(party))
        ids = tuple(character.id for character in party)
        left_out = [c.name for c in d.state.player_characters() if c.id not in ids]
        if left_out and self.reason is None:
            d.warn("karma.left-out", names=left_out, count=len(left_out), number=adventure.number)
        d.emit(AdventureEnded(number=adventure.number, name=adventure.name, party=ids, share=share))
        d.emit(reckoning)
        parts = dict.fromkeys(ids, 1)
        if self.by_attendance:
            parts = {id: adventure.attendance.get(id, 0) for id in ids}
            if not any(parts.values()):
                raise Refusal("karma.no-attendance")
            d.emit(SharedByAttendance(sessions=parts))
        for character in party:
            if own := share_of(reckoning, sum(parts.values()), parts[character.id]):
                move(d, character, "award", own, reason=adventure.name)
            for cult in character.cults:
                reward(d, character, cult, precepts.get((character.id, cult), 0), adventure.name)

    def _precepts(self, d: Decision, party: list[Character]) -> dict[tuple[str, str], int]:
        found = {}
        for precept in self.precepts:
            character, cult = d.character(precept.who), find_cult(d, precept.cult)
            if character not in party:
                raise Refusal("karma.not-in-party", name=character.name)
            if cult not in character.cults:
                raise Refusal("providence.not-practised", name=character.name, cult=cult)
            points = whole(precept.points, "--precepts")
            d.require(abs(points) <= 1, "providence.precepts-range", points=points)
            found[character.id, cult] = points
        return found
