"""What karma buys."""

import re
from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Breach, Purchase
from edad.ledger.core.names import candidates, exact_word, labelled, pick_word, spelled
from edad.ledger.core.parts.purchases import ATTRIBUTE_PRICE, Purchases, Quote
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message, Typed
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.catalogue import ATTRIBUTES, OWN_WEAPON, Catalogue, catalogue_of
from edad.ledger.systems.edad.sheet import Sheet

_PRINTED_FEAT = re.compile(r"([^()]+)\(([^()]+)\)\s*")


def read_skill(catalogue: Catalogue, text: str) -> str:
    return pick_word("skill", text, labelled("edad.skill", catalogue.skills))


def read_feat(system: System, catalogue: Catalogue, text: str) -> str:
    """`weapon-handling:axe`, `weapon handling axe`, or as it is printed: Weapon handling (axe)."""
    printed = _PRINTED_FEAT.fullmatch(text)
    labels = system.words.labels("feat", *catalogue.feats)
    known = printed and exact_word(text, labels)
    parts = printed.groups() if printed and not known else text.partition(":")[::2]
    name, weapon = (part.strip() for part in parts)
    if " " in name and not (weapon or candidates(name, spelled(labels))):
        begun, last = name.rsplit(maxsplit=1)
        if exact_word(last, labelled("edad.skill", catalogue.martial)):
            name, weapon = begun, last
    feat = pick_word("feat", name, labels)
    if catalogue.feats[feat].per_weapon != bool(weapon):
        key = "edad.feat-takes-no-weapon" if weapon else "edad.feat-needs-weapon"
        raise Refusal(
            key,
            feat=system.words.name("feat", feat),
            id=Typed(system.words.label("feat", feat), feat),
        )
    if not weapon:
        return feat
    return f"{feat}:{pick_word('skill', weapon, labelled('edad.skill', catalogue.martial))}"


def _lacking(system: System, sheet: Sheet, id: str, times: int) -> Iterator[Message]:
    """The prerequisites that are not met, to have a feat so many times."""
    name, _, weapon = id.partition(":")
    feats, owned = sheet.catalogue.feats, sheet.character.feats
    for needed in feats[name].needs:
        rule = feats[needed.partition(":")[0]]
        if rule.per_weapon and weapon and ":" not in needed:
            needed = f"{needed}:{weapon}"
        # With no weapon named, any will do.
        if not any(needed in (feat, feat.partition(":")[0]) for feat in owned):
            yield Message(
                "edad.lacks-feat", feat=system.words.name("feat", needed), price=rule.price
            )
    for key, each in feats[name].ranks.items():
        skill = weapon if key == OWN_WEAPON else key
        ranks, held = each * (times if feats[name].repeatable else 1), sheet.ranks(skill)
        if held < ranks:
            skill_name = system.words.name("skill", skill)
            yield Message("edad.lacks-ranks", ranks=ranks, skill=skill_name, held=held)


class EdadPurchases(Purchases):
    def skill_price(self, state: State, skill: str) -> int:
        listed = catalogue_of(state).skills.get(skill)
        return listed.price if listed else 0

    def feat_price(self, state: State, feat: str) -> int:
        return catalogue_of(state).feats[feat.partition(":")[0]].price

    def quote(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> Quote:
        sheet = Sheet(d.state, character)
        system, catalogue = d.system, sheet.catalogue
        name = character.name
        if kind == "attribute":
            key = pick_word("stat", text, system.words.labels("stat", *ATTRIBUTES))
            return Quote(key, points * ATTRIBUTE_PRICE, base=10)
        if kind == "skill":
            skill = read_skill(catalogue, text)
            ranks, cap = sheet.ranks(skill), sheet.rank_cap(skill)
            raising = [
                id for id, feat in catalogue.feats.items() if feat.per_weapon and feat.cap > cap
            ]
            raised = raising and catalogue.skills[skill].martial
            d.require(
                ranks + points <= cap,
                "edad.over-weapon-cap" if raised else "edad.over-cap",
                name=name,
                skill=system.words.name("skill", skill),
                ranks=ranks,
                cap=cap,
                feat=raised and system.words.name("feat", f"{raising[0]}:{skill}"),
            )
            return Quote(skill, points * catalogue.skills[skill].price)
        id = read_feat(system, catalogue, text)
        rule, feat = catalogue.feats[id.partition(":")[0]], system.words.name("feat", id)
        d.require(
            rule.repeatable or not sheet.has(id), "character.feat-owned", name=name, feat=feat
        )
        lacking = list(_lacking(system, sheet, id, character.feats.count(id) + 1))
        needs = Joined(lacking, Message("edad.and"))
        d.require(not lacking, "edad.cannot-take", name=name, feat=feat, lacking=needs)
        return Quote(id, rule.price)

    def breaches(self, state: State, character: Character) -> Iterator[Breach]:
        sheet = Sheet(state, character)
        for skill, ranks in character.ranks.items():
            yield from self.over_cap("skill", skill, ranks, sheet.rank_cap(skill))
        for id in dict.fromkeys(character.feats):
            if lacking := list(_lacking(self.system, sheet, id, character.feats.count(id))):
                feat, needs = self.words.name("feat", id), Joined(lacking, Message("edad.and"))
                text = Message("sheet.breach.prerequisite", feat=feat, lacking=needs)
                yield Breach("prerequisite", text)
        yield from super().breaches(state, character)

    def is_repeatable(self, state: State, feat: str) -> bool:
        return catalogue_of(state).feats[feat.partition(":")[0]].repeatable

    def price_list(self, state: State, character: Character) -> Iterator[tuple[Purchase, Quote]]:
        sheet = Sheet(state, character)
        catalogue = sheet.catalogue
        for id, skill in catalogue.skills.items():
            yield "skill", Quote(id, skill.price, most=max(0, sheet.rank_cap(id) - sheet.ranks(id)))
        yield from (("attribute", Quote(key, ATTRIBUTE_PRICE)) for key in ATTRIBUTES)
        for name, feat in catalogue.feats.items():
            ids = [f"{name}:{skill}" for skill in catalogue.martial] if feat.per_weapon else [name]
            yield from (("feat", Quote(id, feat.price)) for id in ids)
