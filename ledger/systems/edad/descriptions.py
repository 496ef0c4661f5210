"""How items and feats read on a sheet."""

from collections.abc import Iterator, Mapping

from edad.ledger.core.figures import Part, sum_of
from edad.ledger.core.numbers import Amount
from edad.ledger.core.parts.descriptions import Descriptions, ItemFacts
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message, has
from edad.ledger.systems.edad.catalogue import EFFECTS, PLACE, Gear, catalogue_of, keywords_of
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


def blow_notes(system: System, gear: Gear, bonus: Amount, critical: Amount) -> Iterator[object]:
    flat = Message("told.signed", amount=bonus) if bonus else ""
    yield Message("edad.note.damage", damage=Joined([gear.damage, flat], ""))
    faces = Joined([critical, 20], "–") if critical < 20 else 20
    yield Message("edad.note.critical", faces=faces, times=gear.multiplier)
    if gear.thrown:
        yield Message("edad.note.throwable")
    if gear.range:
        yield Message("edad.note.range", range=system.words.name("range", gear.range))


class EdadDescriptions(Descriptions):
    def feat_meaning(self, state: State, feat: str) -> object:
        system = self.system
        name = feat.partition(":")[0]
        rule = catalogue_of(state).feats[name]
        parts: list[object] = [
            Message(f"edad.effect.{key}", amount=amount)
            if key in EFFECTS
            else Message("edad.effect.skill", amount=amount, skill=system.words.name("skill", key))
            for key, amount in rule.bonus.items()
        ]
        if rule.cap:
            parts.append(Message("edad.note.cap", cap=rule.cap))
        if name == "initiative":
            parts.append(Message("edad.effect.initiative", amount=INITIATIVE_FEAT.number(state)))
        if has(key := f"edad.meaning.{name}"):
            parts.append(Message(key))
        return [*parts, rule.text] if rule.text else parts

    def equip_sentence(self, traits: Mapping[str, Stat]) -> str:
        return f"edad.item-{traits[PLACE]}" if PLACE in traits else super().equip_sentence(traits)

    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        def named(key: str, value: Stat) -> object:
            if key == "magic":
                return Message("told.signed", amount=value)
            name = self.words.name("key", key)
            return name if value == "yes" else Joined([name, value])

        return [named(key, value) for key, value in traits.items() if key != PLACE]

    def item_facts(self, state: State, character: Character, item: str) -> ItemFacts:
        sheet = Sheet(state, character)
        held, gear = character.items[item], sheet.gear(item)
        place, broken = _place(sheet, item), sheet.is_broken(item)
        numbers = {key: sum_of(parts) for key, parts in item_numbers(sheet, item).items()}

        notes: list[object] = [Message("edad.note.broken")] * broken
        notes.append(self.words.name("place", place))
        for key in ("hit", "parry", "guard"):
            notes += [Message(f"edad.note.{key}", amount=numbers[key])] if key in numbers else []
        if gear.kind == "weapon":
            notes += blow_notes(self.system, gear, numbers["damage"], numbers["critical"])
        notes.append(Message("edad.note.load", amount=numbers["load"]))
        if held.wear:
            notes.append(Message(f"edad.repair.{gear.material}"))

        texts = {key: text for key, text in (("die", gear.damage), ("range", gear.range)) if text}
        return ItemFacts(
            numbers,
            {
                "kind": held.kind,
                "keywords": keywords_of(held),
                "place": place,
                "broken": broken,
                **texts,
            },
            notes,
        )
