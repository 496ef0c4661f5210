"""How a sheet is typed, and the numbers that follow from it."""

from collections.abc import Mapping
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_label, exact_word, first_spelling
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.core.parameters import Kind, Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Message


class KeyFamily(NamedTuple):
    """Keys that the GM names: `prefix`, then one of `options` or, with none, any word."""

    name: Message
    prefix: str
    kind: Kind = "number"
    options: tuple[tuple[str, object], ...] = ()
    is_skill: bool = False


class Sheets(SystemPart):
    def stat_parameters(self, state: State, character: Character) -> list[Parameter]:
        """The stats that `read` takes, each with its present value as the default."""
        stats = {**self.system.stats, **self.shown_stats(state, character)}
        return [
            Parameter(
                self.words.label("stat", id),
                "number" if isinstance(value, int) else "text",
                default=str(value),
                name=self.words.name("stat", id),
            )
            for id, value in stats.items()
        ]

    def rank_parameters(self, state: State, character: Character) -> list[Parameter]:
        """Likewise for the skill ranks."""
        return []

    def key_families(self, state: State) -> list[KeyFamily]:
        return []

    def read(self, state: State, keys: Mapping[str, str]) -> tuple[dict[str, Stat], dict[str, int]]:
        """The stats and the skill ranks that some KEY=VALUE arguments grant."""
        typed = read_keys(keys, self.words.labels("stat", *self.system.stats, "worth"))
        return {key: self.read_stat(key, value) for key, value in typed.items()}, {}

    def read_stat(self, key: str, value: str) -> Stat:
        return whole(value, key, 0)

    def read_feat(self, state: State, text: str) -> str:
        return exact_word(text, self.words.labels("feat", "gambler")) or clean_label(text)

    def read_condition(self, character: Character, text: str) -> str:
        label = clean_label(text)
        held = first_spelling(label, character.conditions)
        return exact_word(label, self.words.labels("condition", *self.system.conditions)) or held

    def stat(self, character: Character, key: str) -> int:
        return int(character.stats.get(key, self.system.stats.get(key, 0)))

    def bonus(self, character: Character, key: str) -> int:
        return self.stat(character, key) - 10

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        return {**self.system.stats, **character.stats}

    def skills(self, state: State, character: Character) -> dict[str, Amount]:
        """Each skill's score."""
        return dict(character.ranks)

    def has_skill_list(self, state: State) -> bool:
        """Whether every sheet has the same skills. If not, any word may be one."""
        return bool(self.skills(state, Character("", "")))

    def max_hp(self, state: State, character: Character) -> int:
        return self.stat(character, "hp")

    def hp(self, state: State, character: Character) -> int:
        return self.max_hp(state, character) - character.wounds

    def is_down(self, state: State, character: Character) -> bool:
        return self.hp(state, character) <= 0

    def wounded(self, d: Decision, character: Character) -> None:
        """What else happens to one who has just lost hit points."""
