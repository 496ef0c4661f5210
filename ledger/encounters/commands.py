"""An encounter is prepared, dropped, or started against the party."""

from collections import Counter

from edad.ledger.characters.commands import AddCharacter
from edad.ledger.core import lookup
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId, clean_label, normalise
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.fights import Encounter
from edad.ledger.encounters.events import EncounterPrepared, EncounterRemoved, EncounterStarted
from edad.ledger.encounters.lookup import find_encounter
from edad.ledger.fights.commands import MOST_COMBATANTS, StartFight
from edad.ledger.refusal import Refusal


def _cited(d: Decision, text: str) -> Encounter:
    [name] = d.resolve("encounter", lambda: [find_encounter(d.state, text).name])
    if (encounter := d.state.encounters.get(normalise(name))) is None:
        raise Refusal("encounter.gone", name=name)
    return encounter


class AddEncounter(Command):
    stored_as = "encounter.add.v1"
    name: str
    # Each model with its number of copies, or an NPC, who comes in person.
    members: tuple[tuple[str, int], ...]

    def decide(self, d: Decision) -> None:
        name, members = clean_label(self.name), Counter[CharacterId]()
        for text, count in self.members:
            foe = d.character(text)
            members[foe.id] += whole(count, foe.name, 1, MOST_COMBATANTS)
            if foe.role == "pc":
                raise Refusal("encounter.player-character", name=foe.name)
            if foe.role == "npc" and members[foe.id] > 1:
                raise Refusal("encounter.one-of-a-kind", name=foe.name)
        if not members:
            raise Refusal("encounter.empty")
        if members.total() >= MOST_COMBATANTS:
            raise Refusal("fight.too-many", most=MOST_COMBATANTS)
        if earlier := d.state.encounters.get(normalise(name)):
            d.warn("encounter.replaced", name=earlier.name)
        d.emit(EncounterPrepared(name=name, members=members))


class RemoveEncounter(Command):
    stored_as = "encounter.remove.v1"
    encounter: str

    def decide(self, d: Decision) -> None:
        d.emit(EncounterRemoved(name=_cited(d, self.encounter).name))


class StartEncounter(StartFight):
    """`sides` adds others. If it names player characters, they stand for the party."""

    stored_as = "encounter.start.v1"
    encounter: str
    party_side: str = "party"
    foe_side: str = "foes"
    sides: tuple[tuple[str, str], ...] = ()

    def decide(self, d: Decision) -> None:
        encounter, sides = _cited(d, self.encounter), list(self.sides)
        foes = [foe for who, count in encounter.members.items() for foe in bring_in(d, who, count)]
        if not any(c.role == "pc" for _, members in sides for c in d.characters(members)):
            if not lookup.party(d.state):
                raise Refusal("encounter.no-party")
            sides.insert(0, (self.party_side, "party"))
        sides.append((self.foe_side, ",".join(foes)))
        self.start(d, encounter.name if self.name is None else self.name, sides)
        d.emit(EncounterStarted(name=encounter.name))


def bring_in(d: Decision, who: CharacterId, count: int) -> list[CharacterId]:
    """Makes the copies of a model. An NPC comes in person."""
    if (member := d.state.character(who)).role != "model":
        d.require(member.plays, "character.not-active", name=member.name)
        return [who]
    AddCharacter(name=member.name, role="npc", like=who, count=count).decide(d)
    return d.state.batches[normalise(member.name)].members
