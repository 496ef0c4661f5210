"""How items and the catalogue read: on a sheet, and in a listing."""

from collections.abc import Iterator

from edad.ledger.core.figures import Listing, Part, sum_of
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message, has
from edad.ledger.systems.edad.catalogue import (
    EFFECTS,
    OWN_WEAPON,
    Feat,
    Gear,
    Skill,
    catalogue_of,
    rule_key,
)
from edad.ledger.systems.edad.events import PLACE, keywords_of
from edad.ledger.systems.edad.hands import HELD, grip
from edad.ledger.systems.edad.options import INITIATIVE_FEAT
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.weapons import Wielded


def item_numbers(sheet: Sheet, item: str) -> dict[str, list[Part]]:
    held = Wielded(sheet, item)
    gear, numbers = held.gear, {"load": sheet.item_load(item)}
    if sheet.item_max_hp(item):
        numbers |= {"hp": sheet.item_hp(item), "max_hp": sheet.item_max_hp(item)}
    if gear.kind == "weapon":
        numbers |= {"hit": held.hit(), "damage": held.damage_bonus(), "critical": held.critical()}
    elif gear.kind == "shield":
        numbers["parry"] = held.parry()
    elif gear.kind == "armour":
        numbers["guard"] = [sheet.of_item(item, gear.guard)]
    return numbers


def _place(sheet: Sheet, item: str) -> str:
    kind = sheet.gear(item).kind
    if place := sheet.character.items[item].traits.get(PLACE):
        return str(place)
    if kind in HELD:
        return (grip(sheet, sheet.in_use(*HELD)) or {}).get(item, "held")
    if kind != "armour":
        return "carried"
    worn = sheet.in_use("armour")
    return "worn" if len(worn) == 1 else "outer" if item == worn[-1] else "inner"


def item_facts(sheet: Sheet, item: str) -> dict[str, object]:
    held, gear = sheet.character.items[item], sheet.gear(item)
    facts: dict[str, object] = {
        "kind": held.kind,
        "keywords": keywords_of(held),
        "place": _place(sheet, item),
        "broken": sheet.is_broken(item),
    }
    facts |= {key: sum_of(parts) for key, parts in item_numbers(sheet, item).items()}
    return facts | {
        key: text for key, text in (("die", gear.damage), ("range", gear.range)) if text
    }


def _blow(system: System, gear: Gear, bonus: Amount, critical: Amount) -> Iterator[object]:
    flat = Message("told.signed", amount=bonus) if bonus else ""
    yield Message("edad.note.damage", damage=Joined([gear.damage, flat], ""))
    faces = Joined([critical, 20], "–") if critical < 20 else 20
    yield Message("edad.note.critical", faces=faces, times=gear.multiplier)
    if gear.thrown:
        yield Message("edad.note.throwable")
    if gear.range:
        yield Message("edad.note.range", range=system.name("range", gear.range))


def item_notes(system: System, sheet: Sheet, item: str) -> list[object]:
    gear, held = sheet.gear(item), sheet.character.items[item]
    numbers = {key: sum_of(parts) for key, parts in item_numbers(sheet, item).items()}
    notes: list[object] = [Message("edad.note.broken")] * sheet.is_broken(item)
    notes.append(system.name("place", _place(sheet, item)))
    for key in ("hit", "parry", "guard"):
        notes += [Message(f"edad.note.{key}", amount=numbers[key])] if key in numbers else []
    if gear.kind == "weapon":
        notes += _blow(system, gear, numbers["damage"], numbers["critical"])
    notes.append(Message("edad.note.load", amount=numbers["load"]))
    return [*notes, Message(f"edad.repair.{gear.material}")] if held.wear else notes


def feat_meaning(system: System, state: State, id: str) -> object:
    name = id.partition(":")[0]
    feat = catalogue_of(state).feats[name]
    parts: list[object] = [
        Message(f"edad.effect.{key}", amount=amount)
        if key in EFFECTS
        else Message("edad.effect.skill", amount=amount, skill=system.name("skill", key))
        for key, amount in feat.bonus.items()
    ]
    if feat.cap:
        parts.append(Message("edad.note.cap", cap=feat.cap))
    if name == "initiative":
        parts.append(Message("edad.effect.initiative", amount=INITIATIVE_FEAT.number(state)))
    if has(key := f"edad.meaning.{name}"):
        parts.append(Message(key))
    return [*parts, feat.text] if feat.text else parts


def _skill_details(system: System, skill: Skill) -> Iterator[object]:
    yield system.name("stat", skill.attribute)
    if skill.martial:
        yield Message("edad.note.martial")
    yield Message("edad.note.cap", cap=skill.cap)
    yield Message("sheet.price", price=skill.price)
    if skill.neighbours:
        yield Message("edad.note.near", skills=[system.name("skill", s) for s in skill.neighbours])


def _feat_details(system: System, state: State, id: str, feat: Feat) -> list[object]:
    terms: list[object] = [Message("sheet.price", price=feat.price)]
    terms += [Message("edad.note.per-weapon")] * feat.per_weapon
    terms += [Message("edad.note.repeatable")] * feat.repeatable
    needs: list[object] = [system.name("feat", needed) for needed in feat.needs]
    for key, ranks in feat.ranks.items():
        skill = Message("edad.note.own-weapon") if key == OWN_WEAPON else system.name("skill", key)
        needs.append(Joined([skill, ranks]))
    if needs:
        terms.append(Message("edad.note.needs", needs=needs))
    meaning = feat_meaning(system, state, id)
    return [Message("told.aside", text=meaning, aside=terms)] if meaning else terms


def _item_details(system: System, gear: Gear) -> Iterator[object]:
    if gear.kind in (*HELD, "armour"):
        yield Message(f"edad.class.{gear.kind}-{gear.size}")
    if gear.skill:
        yield Message("edad.note.skill", skill=system.name("skill", gear.skill))
    if gear.damage:
        yield from _blow(system, gear, gear.bonus, gear.critical)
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


def listings(system: System, state: State) -> list[Listing]:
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
