"""The encounters that a viewer knows of, with their worth. A player knows of none."""

from dataclasses import dataclass

from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.state.fights import Encounter
from edad.ledger.encounters.lookup import find_encounter
from edad.ledger.karma.award import share_of
from edad.ledger.karma.events import AwardReckoned
from edad.projections.characters.roster import Member, members_of
from edad.projections.view import View


@dataclass(frozen=True)
class Foes:
    """A model and its number of copies, or one NPC. `member` has the figures of each."""

    member: Member
    count: int

    @property
    def worth(self) -> int:
        return (self.member.worth or 0) * self.count


@dataclass(frozen=True)
class PreparedEncounter:
    """`share` is what it would add to the award of each of the `sharers`."""

    name: str
    foes: list[Foes]
    worth: int
    share: int
    sharers: int
    # The latest fight in which it was played.
    fight: int | None

    def to_json(self) -> dict[str, object]:
        foes = {f.member.character.name: f.member.to_json() | {"count": f.count} for f in self.foes}
        return vars(self) | {"foes": foes}


def encounters(view: View) -> list[PreparedEncounter]:
    return [_prepared(view, found) for found in view.state.encounters.values()]


def encounter(view: View, name: str) -> PreparedEncounter:
    return _prepared(view, find_encounter(view.state, name))


def _prepared(view: View, found: Encounter) -> PreparedEncounter:
    state = view.state
    members = members_of(view, map(state.character, found.members))
    foes = [Foes(member, found.members[member.character.id]) for member in members]
    worth, sharers = sum(foe.worth for foe in foes), len(state.player_characters())
    award = AwardReckoned(foes=(), stated=worth, fraction=KARMA_FRACTION.value(state))
    return PreparedEncounter(
        found.name, foes, worth, share_of(award, sharers), sharers, found.fight
    )
