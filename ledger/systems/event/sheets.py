"""How Event's attributes and masteries are typed and shown."""

from collections.abc import Mapping

from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_name, exact_word
from edad.ledger.core.numbers import whole
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.parts.sheets import KeyFamily, Sheets
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import sheet


def read_domain(state: State, text: str) -> str:
    """A domain keeps the spelling that it first had, or one sheet could hold it twice."""
    known = (domain for character in state.on_stage() for domain in character.ranks)
    return sheet.domain_among(text, known) or sheet.domain_id(clean_name(text))


class EventSheets(Sheets):
    def read(self, state: State, keys: Mapping[str, str]) -> tuple[dict[str, Stat], dict[str, int]]:
        plain: dict[str, str] = {}
        ranks: dict[str, int] = {}
        for key, value in keys.items():
            head, _, text = key.partition(".")
            if not exact_word(head, self.words.labels("key", "mastery")):
                plain[key] = value
            elif not text.strip():
                raise Refusal("event.which-domain")
            elif sheet.domain_among(text, ranks):
                raise Refusal("input.key-twice", key=key)
            else:
                ranks[read_domain(state, text)] = whole(value, key, 0, sheet.HIGHEST_LEVEL)
        labels = self.words.labels("stat", *self.system.stats, "worth") | {
            "mastery.NAME": "event.key.mastery"
        }
        typed = read_keys(plain, labels)
        if "mastery.NAME" in typed:
            raise Refusal("event.which-domain")
        return {key: self.read_stat(key, value) for key, value in typed.items()}, ranks

    def rank_parameters(self, state: State, character: Character) -> list[Parameter]:
        level = Parameter("", "number", least=0, most=sheet.HIGHEST_LEVEL)
        return [
            level._replace(
                label=f"event.key.mastery.{id}", default=str(n), name=self.words.name("skill", id)
            )
            for id, n in character.ranks.items()
        ]

    def key_families(self, state: State) -> list[KeyFamily]:
        return [KeyFamily(Message("event.form.add-mastery"), "mastery.", is_skill=True)]

    def read_stat(self, key: str, value: str) -> Stat:
        if key in sheet.ATTRIBUTES:
            return whole(value, key, 0, sheet.HIGHEST_ATTRIBUTE)
        return whole(value, key) if key in sheet.DEFENCE_BONUSES else super().read_stat(key, value)

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        stats = super().shown_stats(state, character) | {"focus": sheet.focus(character)}
        return {k: value for k, value in stats.items() if value or k not in sheet.DEFENCE_BONUSES}
