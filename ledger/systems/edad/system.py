"""Edad's sheets, purchases, items and tests."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.characters.events import Bought, ConditionRemoved, ItemEquipped, Purchase
from edad.ledger.characters.state import Character, Stat
from edad.ledger.decision import Decision
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.dice.trials import settle_trial
from edad.ledger.fights.rules import FightRules
from edad.ledger.keys import read_keys
from edad.ledger.messages import Message
from edad.ledger.names import labelled, pick_word
from edad.ledger.numbers import Amount, whole
from edad.ledger.refusal import Refusal
from edad.ledger.state import State
from edad.ledger.system import FEAT_PRICE, System, Trial
from edad.ledger.systems.edad import sheet
from edad.ledger.systems.edad.catalogue import ATTRIBUTES, FEATS, ITEMS, MARTIAL, SKILLS
from edad.ledger.systems.edad.options import OPTIONS


def _skill(text: str) -> str:
    return pick_word("skill", text, labelled("edad.skill", SKILLS))


class Edad(System):
    id = "edad"
    options = OPTIONS
    stats: ClassVar[Mapping[str, Stat]] = {
        **dict.fromkeys(ATTRIBUTES, 10),
        "racial-hp": 0,
        "reactivity": 0,
    }
    attributes = ATTRIBUTES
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
        return super().name(kind, id)

    def read_sheet(
        self, state: State, keys: Mapping[str, str]
    ) -> tuple[dict[str, Stat], dict[str, int]]:
        labels = self.labels("stat", *self.stats, "worth") | self.labels("skill", *SKILLS)
        typed = read_keys(keys, labels)
        stats = {key: self.read_stat(key, v) for key, v in typed.items() if key not in SKILLS}
        return stats, {key: whole(v, key, 0) for key, v in typed.items() if key in SKILLS}

    def read_stat(self, key: str, value: str) -> Stat:
        return whole(value, key) if key == "racial-hp" else super().read_stat(key, value)

    def read_feat(self, state: State, text: str) -> str:
        name, _, weapon = text.partition(":")
        feat = pick_word("feat", name.strip(), self.labels("feat", *FEATS))
        if FEATS[feat].per_weapon != bool(weapon.strip()):
            key = "edad.feat-takes-no-weapon" if weapon.strip() else "edad.feat-needs-weapon"
            raise Refusal(key, feat=self.name("feat", feat), id=feat)
        if not weapon.strip():
            return feat
        return f"{feat}:{pick_word('skill', weapon.strip(), labelled('edad.skill', MARTIAL))}"

    def skills(self, state: State, character: Character) -> dict[str, Amount]:
        return {skill: sheet.score(character, skill) for skill in SKILLS}

    def max_hp(self, state: State, character: Character) -> int:
        return self.stat(character, "con") + self.stat(character, "racial-hp")

    def wounded(self, d: Decision, character: Character) -> None:
        if "asleep" in character.conditions:
            d.emit(ConditionRemoved(who=character.id, condition="asleep"), character.audience)

    def purchase(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> tuple[Bought, int]:
        name = character.name
        if kind == "attribute":
            text = pick_word("stat", text, self.labels("stat", *ATTRIBUTES))
        elif kind == "skill":
            text = _skill(text)
            ranks, cap = character.ranks.get(text, 0), sheet.rank_cap(character, text)
            skill = self.name("skill", text)
            d.require(
                ranks + points <= cap, "edad.over-cap", name=name, skill=skill, ranks=ranks, cap=cap
            )
        else:
            self._check_feat(d, character, self.read_feat(d.state, text))
        return super().purchase(d, character, kind, text, points)

    def _check_feat(self, d: Decision, character: Character, id: str) -> None:
        feat, _, weapon = id.partition(":")
        rule = FEATS[feat]
        about = {"name": character.name, "feat": self.name("feat", id)}
        enough = character.ranks.get(weapon, 0) >= rule.ranks
        d.require(
            enough, "edad.needs-ranks", **about, ranks=rule.ranks, skill=self.name("skill", weapon)
        )
        if rule.after:
            needed = self.name("feat", f"{rule.after}:{weapon}")
            owned = sheet.has_feat(character, rule.after, weapon)
            d.require(owned, "edad.needs-feat", **about, needed=needed, price=FEAT_PRICE)

    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        read_keys({**dict.fromkeys(keywords, ""), **keys}, {})
        item = pick_word("item", text, self.labels("item", *ITEMS))
        if item in character.items:
            raise Refusal(
                "edad.already-equipped", name=character.name, item=self.name("item", item)
            )
        d.emit(ItemEquipped(who=character.id, item=item, kind=item), character.audience)

    def item_facts(self, state: State, character: Character, item: str) -> dict[str, object]:
        return {
            "hp": sheet.item_hp(character, item),
            "max_hp": ITEMS[character.items[item].kind].hp,
        }

    def test(self, d: Decision, trial: Trial) -> None:
        read_keys(trial.keys, {})
        if trial.using is not None or trial.take is not None:
            raise Refusal("dice.not-in-system", what="--using, --take")

        def throw(who: Character, text: str) -> tuple[Throw, str]:
            skill = _skill(text)
            label = self.label("skill", skill)
            terms = sheet.score_terms(who, skill)
            if who is trial.who and trial.toward:
                d.require(skill == "diplomacy", "edad.toward-is-diplomacy")
                # The affinity already holds the Aura bonus, which counts once.
                terms = terms_of((label, sheet.score(who, skill) - sheet.bonus(who, "aur")))
            return Throw(d, "test", "1d20", who, terms=terms), label

        own, subject = throw(trial.who, trial.skill)
        settle_trial(d, trial, own, subject, lambda other: throw(other, trial.opposing_skill))


SYSTEM = Edad()
