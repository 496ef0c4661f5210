"""How Edad's sheets are typed, and when a character falls."""

import re
from collections.abc import Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import normalise, pick_word
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.parts.sheets import KeyFamily, Sheets
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.health.events import ConditionRemoved
from edad.ledger.messages import Message
from edad.ledger.systems.edad import purchases
from edad.ledger.systems.edad.catalogue import catalogue_of
from edad.ledger.systems.edad.options import BY_CONSTITUTION, DIE_HARD
from edad.ledger.systems.edad.sheet import OWN_BONUS, Sheet

# As a sheet prints it: bonus to perception.
_PRINTED_BONUS = re.compile("^bonus (?:to|en) ", re.IGNORECASE)


class EdadSheets(Sheets):
    def read(self, state: State, keys: Mapping[str, str]) -> tuple[dict[str, Stat], dict[str, int]]:
        skills = self.words.labels("skill", *catalogue_of(state).skills)
        stats: dict[str, Stat] = {}
        plain = {}
        for key, value in keys.items():
            prefix, _, text = _PRINTED_BONUS.sub("bonus.", key).partition(".")
            if text and normalise(prefix) in ("bonus", "racial"):
                skill = pick_word("skill", text, skills | self.words.labels("figure", "initiative"))
                stats[OWN_BONUS + skill] = whole(value, key)
            else:
                plain[key] = value
        typed = read_keys(plain, self.words.labels("stat", *self.system.stats, "worth") | skills)
        own = {key: self.read_stat(key, v) for key, v in typed.items() if key not in skills}
        return own | stats, {key: whole(v, key, 0) for key, v in typed.items() if key in skills}

    def rank_parameters(self, state: State, character: Character) -> list[Parameter]:
        labels = self.words.labels("skill", *catalogue_of(state).skills)
        return [
            Parameter(label, "number", default=str(character.ranks.get(id, 0)), least=0)
            for id, label in labels.items()
        ]

    def key_families(self, state: State) -> list[KeyFamily]:
        skills = [(id, self.words.name("skill", id)) for id in catalogue_of(state).skills]
        options = (*skills, ("initiative", self.words.name("figure", "initiative")))
        return [
            KeyFamily(Message("edad.form.own-bonus"), OWN_BONUS, options=options, is_skill=True)
        ]

    def read_stat(self, key: str, value: str) -> Stat:
        return whole(value, key) if key == "racial-hp" else super().read_stat(key, value)

    def read_feat(self, state: State, text: str) -> str:
        return purchases.read_feat(self.system, catalogue_of(state), text)

    def skills(self, state: State, character: Character) -> dict[str, Amount]:
        sheet = Sheet(state, character)
        overload = sheet.overload()
        return {id: sum_of([*sheet.training(id), *overload]) for id in sheet.catalogue.skills}

    def max_hp(self, state: State, character: Character) -> int:
        return int(sum_of(Sheet(state, character).max_hp()))

    def is_down(self, state: State, character: Character) -> bool:
        depth = "0"
        if "die-hard" in character.feats:
            depth = DIE_HARD.value(state)
        floor = self.stat(character, "con") if depth == BY_CONSTITUTION else int(depth)
        return self.hp(state, character) <= -floor

    def wounded(self, d: Decision, character: Character) -> None:
        if "asleep" in character.conditions:
            d.emit(ConditionRemoved(who=character.id, condition="asleep"), character.audience)
