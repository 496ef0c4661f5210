"""The names that are put together: a feat and its weapon, a second item, a bonus to a skill."""

import re
from collections.abc import Mapping

from edad.ledger.core.parts.words import Words
from edad.ledger.messages import Message
from edad.ledger.systems.edad.sheet import OWN_BONUS

# A second item of one kind is `dagger-2`.
SECOND = re.compile(r"(.+)-([0-9]+)")


class EdadWords(Words):
    chosen_for: Mapping[str, str] = {
        "edad.bonus-to": "character",
        "edad.for-weapon": "character",
        "edad.item-": "character.item-equipped",
    }

    def name(self, kind: str, id: str) -> Message | str:
        feat, _, weapon = id.partition(":")
        if kind == "feat" and weapon:
            return Message(
                "edad.for-weapon", feat=self.name(kind, feat), weapon=self.name("skill", weapon)
            )
        if kind == "item" and (second := SECOND.fullmatch(id)):
            return Message("rule.numbered", name=self.name(kind, second[1]), nth=second[2])
        if kind == "stat" and id.startswith(OWN_BONUS):
            return Message("edad.bonus-to", skill=self.name("skill", id.removeprefix(OWN_BONUS)))
        return super().name(kind, id)
