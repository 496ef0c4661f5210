"""Event's sheets, weapons and techniques."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.characters.events import Bought, ItemEquipped, Purchase
from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import FightRules
from edad.ledger.core.figures import Part
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_name, exact_word, normalise
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SHARED_STATS, System, Trial
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.options import OPTIONS
from edad.ledger.systems.event.ranges import BADLY_WOUNDED
from edad.ledger.systems.event.trials import make_test
from edad.ledger.systems.event.weapons import EFFECT_KEYS, read_values, value_names

_TRAITS = (*EFFECT_KEYS, "stat", "mastery", "defence", "slot", "bonus", *sheet.DEFENCE_BONUSES)


def _domain(state: State, text: str) -> str:
    """A domain keeps the spelling that it first had, or one sheet could hold it twice."""
    known = (domain for character in state.on_stage() for domain in character.ranks)
    return sheet.domain_among(text, known) or sheet.domain_id(clean_name(text))


class EventSystem(System):
    id = "event"
    options = OPTIONS
    stats: ClassVar[Mapping[str, Stat]] = {
        **dict.fromkeys(sheet.ATTRIBUTES, 10),
        "hp": 10,
        "focus": 0,
        **dict.fromkeys(sheet.DEFENCE_BONUSES, 0),
        **SHARED_STATS,
    }
    attributes = (*sheet.ATTRIBUTES, *SHARED_STATS)
    conditions = (BADLY_WOUNDED,)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.event.turns import Turns

        return Turns()

    def read_sheet(
        self, state: State, keys: Mapping[str, str]
    ) -> tuple[dict[str, Stat], dict[str, int]]:
        plain: dict[str, str] = {}
        ranks: dict[str, int] = {}
        for key, value in keys.items():
            head, _, text = key.partition(".")
            if not exact_word(head, self.labels("key", "mastery")):
                plain[key] = value
            elif not text.strip():
                raise Refusal("event.which-domain")
            elif sheet.domain_among(text, ranks):
                raise Refusal("input.key-twice", key=key)
            else:
                ranks[_domain(state, text)] = whole(value, key, 0, sheet.HIGHEST_LEVEL)
        labels = self.labels("stat", *self.stats, "worth") | {"mastery.NAME": "event.key.mastery"}
        typed = read_keys(plain, labels)
        if "mastery.NAME" in typed:
            raise Refusal("event.which-domain")
        return {key: self.read_stat(key, value) for key, value in typed.items()}, ranks

    def read_stat(self, key: str, value: str) -> Stat:
        if key in sheet.ATTRIBUTES:
            return whole(value, key, 0, sheet.HIGHEST_ATTRIBUTE)
        return whole(value, key) if key in sheet.DEFENCE_BONUSES else super().read_stat(key, value)

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        stats = super().shown_stats(state, character) | {"focus": sheet.focus(character)}
        return {k: value for k, value in stats.items() if value or k not in sheet.DEFENCE_BONUSES}

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        return {f"{key}-defence": sheet.defence_parts(character, key) for key in sheet.DEFENCES}

    def purchase(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> tuple[Bought, int]:
        if kind == "skill":
            text = sheet.domain_among(text, character.ranks) or _domain(d.state, text)
        return super().purchase(d, character, kind, text, points)

    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        if keywords:
            raise Refusal("usage.not-a-key", text=keywords[0])
        name = clean_name(text)
        item = next((held for held in character.items if normalise(held) == normalise(name)), name)
        traits = read_values(d, character, keys, *_TRAITS)
        if "kind" not in traits and traits.keys() & EFFECT_KEYS:
            raise Refusal("event.needs-kind")
        kind = str(traits.get("kind", "gear"))
        d.emit(
            ItemEquipped(who=character.id, item=item, kind=kind, traits=traits), character.audience
        )

    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        return value_names(self, traits)

    def test(self, d: Decision, trial: Trial) -> None:
        make_test(d, trial)


SYSTEM = EventSystem()
