"""A skill that is bought is a domain of mastery."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Breach, Purchase
from edad.ledger.core.parts.purchases import Purchases, Quote
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.sheets import read_domain


class EventPurchases(Purchases):
    def quote(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> Quote:
        if kind == "skill":
            text = sheet.domain_among(text, character.ranks) or read_domain(d.state, text)
        return super().quote(d, character, kind, text, points)

    def breaches(self, state: State, character: Character) -> Iterator[Breach]:
        for key in sheet.ATTRIBUTES:
            value = self.system.sheets.stat(character, key)
            yield from self.over_cap("stat", key, value, sheet.HIGHEST_ATTRIBUTE)
        for domain, level in character.ranks.items():
            yield from self.over_cap("skill", domain, level, sheet.HIGHEST_LEVEL)
        yield from super().breaches(state, character)
