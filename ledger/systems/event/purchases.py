"""A skill that is bought is a domain of mastery."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Purchase
from edad.ledger.core.parts.purchases import Purchases, Quote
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
