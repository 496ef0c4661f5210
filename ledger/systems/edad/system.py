"""Edad, as the rest of the ledger sees it."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.characters.events import Bought, ConditionRemoved, Purchase
from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import FightRules
from edad.ledger.core.figures import Listing, Offer, Part, sum_of
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import candidates, normalise, pick, pick_word
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import System, Trial
from edad.ledger.messages import Joined, Message
from edad.ledger.systems.edad import descriptions, outfit, purchases
from edad.ledger.systems.edad.catalogue import ATTRIBUTES, catalogue_of
from edad.ledger.systems.edad.events import PLACE
from edad.ledger.systems.edad.options import BY_CONSTITUTION, DIE_HARD, OPTIONS
from edad.ledger.systems.edad.sheet import OWN_BONUS, Sheet
from edad.ledger.systems.edad.trials import make_test


class Edad(System):
    id = "edad"
    options = OPTIONS
    stats: ClassVar[Mapping[str, Stat]] = {
        **dict.fromkeys(ATTRIBUTES, 10),
        **dict.fromkeys(("racial-hp", "reactivity", "pack", "fatigue"), 0),
    }
    attributes = ATTRIBUTES
    attribute_bonuses = True
    conditions = ("asleep",)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.edad.queue import Queue

        return Queue()

    def name(self, kind: str, id: str) -> Message | str:
        feat, _, weapon = id.partition(":")
        if kind == "feat" and weapon:
            return Message(
                "edad.for-weapon", feat=self.name(kind, feat), weapon=self.name("skill", weapon)
            )
        if kind == "item" and (second := outfit.SECOND.fullmatch(id)):
            return Message("rule.numbered", name=self.name(kind, second[1]), nth=second[2])
        if kind == "stat" and id.startswith(OWN_BONUS):
            return Message("edad.bonus-to", skill=self.name("skill", id.removeprefix(OWN_BONUS)))
        return super().name(kind, id)

    # Sheets

    def read_sheet(
        self, state: State, keys: Mapping[str, str]
    ) -> tuple[dict[str, Stat], dict[str, int]]:
        skills = self.labels("skill", *catalogue_of(state).skills)
        stats: dict[str, Stat] = {}
        plain = {}
        for key, value in keys.items():
            prefix, _, text = key.partition(".")
            if text and normalise(prefix) in ("bonus", "racial"):
                skill = pick_word("skill", text, skills | self.labels("figure", "initiative"))
                stats[OWN_BONUS + skill] = whole(value, key)
            else:
                plain[key] = value
        typed = read_keys(plain, self.labels("stat", *self.stats, "worth") | skills)
        own = {key: self.read_stat(key, v) for key, v in typed.items() if key not in skills}
        return own | stats, {key: whole(v, key, 0) for key, v in typed.items() if key in skills}

    def read_stat(self, key: str, value: str) -> Stat:
        return whole(value, key) if key == "racial-hp" else super().read_stat(key, value)

    def read_feat(self, state: State, text: str) -> str:
        return purchases.read_feat(self, catalogue_of(state), text)

    def skills(self, state: State, character: Character) -> dict[str, Amount]:
        sheet = Sheet(state, character)
        overload = sheet.overload()
        return {id: sum_of([*sheet.training(id), *overload]) for id in sheet.catalogue.skills}

    def skill_parts(self, state: State, character: Character, skill: str) -> list[Part]:
        return Sheet(state, character).score(skill)

    def max_hp(self, state: State, character: Character) -> int:
        return int(sum_of(self.max_hp_parts(state, character)))

    def max_hp_parts(self, state: State, character: Character) -> list[Part]:
        return Sheet(state, character).max_hp()

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        sheet = Sheet(state, character)
        load, strength = sheet.load(), sheet.stat_part("str", 10)
        found = {"initiative": sheet.initiative(), "load": load}
        if sheet.overload():
            found["overload"] = [*load, strength._replace(amount=-strength.amount)]
        return found

    def is_down(self, state: State, character: Character) -> bool:
        depth = "0"
        if "die-hard" in character.feats:
            depth = DIE_HARD.value(state)
        floor = self.stat(character, "con") if depth == BY_CONSTITUTION else int(depth)
        return self.hp(state, character) <= -floor

    def wounded(self, d: Decision, character: Character) -> None:
        if "asleep" in character.conditions:
            d.emit(ConditionRemoved(who=character.id, condition="asleep"), character.audience)

    def worth(self, state: State, character: Character) -> int:
        if "worth" in character.stats:
            return self.stat(character, "worth")
        return purchases.cost_of(Sheet(state, character))

    def purchase(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> tuple[Bought, int]:
        return purchases.purchase(d, Sheet(d.state, character), kind, text, points)

    def offers(self, state: State, character: Character) -> list[Offer]:
        return purchases.offers(self, Sheet(state, character))

    def feat_meaning(self, state: State, feat: str) -> object:
        return descriptions.feat_meaning(self, state, feat)

    def test(self, d: Decision, trial: Trial) -> None:
        make_test(d, trial)

    # The catalogue

    def catalogue(self, state: State) -> list[Listing]:
        return descriptions.listings(self, state)

    def extend_catalogue(self, d: Decision, text: str) -> None:
        from edad.ledger.systems.edad.additions import extend

        extend(d, text)

    # Items

    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        outfit.equip(d, character, text, keywords, keys)

    def unequip(self, d: Decision, character: Character, item: str) -> None:
        outfit.unequip(d, character, item)

    def stow(self, d: Decision, character: Character, item: str) -> None:
        outfit.stow(d, character, item)

    def equip_sentence(self, traits: Mapping[str, Stat]) -> str:
        return f"edad.item-{traits[PLACE]}" if PLACE in traits else super().equip_sentence(traits)

    def find_item(self, character: Character, text: str) -> str:
        if text in character.items:
            return text
        if candidates(text, spellings := outfit.own_spellings(character)):
            return pick("item", text, spellings)
        return super().find_item(character, text)

    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        def named(key: str, value: Stat) -> object:
            if key == "magic":
                return Message("told.signed", amount=value)
            name = self.name("key", key)
            return name if value == "yes" else Joined([name, value])

        return [named(key, value) for key, value in traits.items() if key != PLACE]

    def item_facts(self, state: State, character: Character, item: str) -> dict[str, object]:
        return descriptions.item_facts(Sheet(state, character), item)

    def item_notes(self, state: State, character: Character, item: str) -> list[object]:
        return descriptions.item_notes(self, Sheet(state, character), item)

    def item_parts(self, state: State, character: Character, item: str, fact: str) -> list[Part]:
        return descriptions.item_numbers(Sheet(state, character), item)[fact]


SYSTEM = Edad()
