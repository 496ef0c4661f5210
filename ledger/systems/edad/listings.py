"""The catalogue, as `edad catalogue` lists it and extends it."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Listing
from edad.ledger.core.offers import Offer
from edad.ledger.core.parts.catalogue import CatalogueRules
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.ledger.systems.edad.catalogue import (
    OWN_WEAPON,
    Feat,
    Gear,
    Skill,
    catalogue_of,
    rule_key,
)
from edad.ledger.systems.edad.descriptions import blow_notes
from edad.ledger.systems.edad.hands import HELD


def _skill_details(system: System, skill: Skill) -> Iterator[object]:
    yield system.words.name("stat", skill.attribute)
    if skill.martial:
        yield Message("edad.note.martial")
    yield Message("edad.note.cap", cap=skill.cap)
    yield Message("sheet.price", price=skill.price)
    if skill.neighbours:
        yield Message(
            "edad.note.near", skills=[system.words.name("skill", s) for s in skill.neighbours]
        )


def _feat_details(system: System, state: State, id: str, feat: Feat) -> list[object]:
    terms: list[object] = [Message("sheet.price", price=feat.price)]
    terms += [Message("edad.note.per-weapon")] * feat.per_weapon
    terms += [Message("edad.note.repeatable")] * feat.repeatable
    needs: list[object] = [system.words.name("feat", needed) for needed in feat.needs]
    for key, ranks in feat.ranks.items():
        skill = (
            Message("edad.note.own-weapon")
            if key == OWN_WEAPON
            else system.words.name("skill", key)
        )
        needs.append(Joined([skill, ranks]))
    if needs:
        terms.append(Message("edad.note.needs", needs=needs))
    meaning = system.descriptions.feat_meaning(state, id)
    return [Message("told.aside", text=meaning, aside=terms)] if meaning else terms


def _item_details(system: System, gear: Gear) -> Iterator[object]:
    if gear.kind in (*HELD, "armour"):
        yield Message(f"edad.class.{gear.kind}-{gear.size}")
    if gear.skill:
        yield Message("edad.note.skill", skill=system.words.name("skill", gear.skill))
    if gear.damage:
        yield from blow_notes(system, gear, gear.bonus, gear.critical)
    if gear.two_handed:
        yield Message("edad.place.both")
    if gear.reload:
        yield Message("edad.note.reload", count=gear.reload)
    if gear.kind == "shield":
        yield Message("edad.note.parry", amount=gear.parry)
    if gear.kind == "armour":
        yield Message("edad.note.guard", amount=gear.guard)
        yield Message("edad.note.don", count=gear.don)
    if gear.kind != "hands":
        yield Message("edad.note.load", amount=gear.load)
    if gear.hp:
        yield Message("edad.note.hp", amount=gear.hp)


class EdadCatalogue(CatalogueRules):
    def listings(self, state: State) -> list[Listing]:
        system = self.system
        skills, feats, items = catalogue_of(state)
        found: list[tuple[str, str, Skill | Feat | Gear, list[object]]] = [
            *(("skill", id, s, [*_skill_details(system, s)]) for id, s in skills.items()),
            *(("feat", id, f, _feat_details(system, state, id, f)) for id, f in feats.items()),
            *(("item", id, g, [*_item_details(system, g)]) for id, g in items.items()),
        ]
        return [
            Listing(kind, id, rule._asdict(), details, rule_key(kind, id) in state.rules)
            for kind, id, rule, details in found
        ]

    def offers(self, state: State, kind: str) -> Iterator[Offer]:
        from edad.ledger.systems.edad.definitions import definition_offers

        return definition_offers(self.system.words, catalogue_of(state), kind)

    def extend(self, d: Decision, text: str) -> None:
        # Imported here, so that a listing does not load what reads a GM's file.
        from edad.ledger.systems.edad.additions import extend

        extend(d, text)
