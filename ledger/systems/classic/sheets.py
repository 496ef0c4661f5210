"""Sheets that hold whatever the GM writes on them."""

from collections.abc import Mapping

from edad.ledger.core.names import clean_label, clean_name, exact_word, first_spelling, normalise
from edad.ledger.core.numbers import is_whole, whole
from edad.ledger.core.parts.sheets import KeyFamily, Sheets
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Stat
from edad.ledger.dice.notation import check_dice
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


class ClassicSheets(Sheets):
    def read(self, state: State, keys: Mapping[str, str]) -> tuple[dict[str, Stat], dict[str, int]]:
        stats: dict[str, Stat] = {}
        for typed, value in keys.items():
            key = self._stat_id(state, typed)
            if any(normalise(key) == normalise(other) for other in stats):
                raise Refusal("input.key-twice", key=key)
            stats[key] = self.read_stat(key, value)
        return stats, {}

    def key_families(self, state: State) -> list[KeyFamily]:
        return [KeyFamily(Message("classic.form.other-stat"), "", "text")]

    def read_stat(self, key: str, value: str) -> Stat:
        if key == "initiative":
            # A bare modifier, as most sheets print it, goes with the usual die.
            return check_dice(f"1d20{value}" if value.startswith(("+", "-", "−")) else value)
        if key in self.system.stats or key == "worth":
            return super().read_stat(key, value)
        return whole(value, key) if is_whole(value) else clean_label(value)

    def _stat_id(self, state: State, text: str) -> str:
        """A free stat keeps the spelling that the campaign first gave it."""
        if known := exact_word(text, self.words.labels("stat", *self.system.stats, "worth")):
            return known
        name = clean_name(text)
        written = (key for character in state.everyone() for key in character.stats)
        return first_spelling(name, written)
