"""What karma buys, and at what price."""

from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Offer, Purchase
from edad.ledger.core.names import (
    clean_label,
    normalise,
    pick_word,
)
from edad.ledger.core.parts.base import SystemPart
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character

SKILL_PRICE = 1
FEAT_PRICE = 5
ATTRIBUTE_PRICE = 5


class Quote(NamedTuple):
    """`what` is an id, and `base` the value of an attribute that the sheet leaves unstated."""

    what: str
    price: int
    base: int = 0


class Purchases(SystemPart):
    def worth(self, state: State, character: Character) -> int:
        """The karma that an NPC stands for: as stated, or else what its sheet would cost."""
        if "worth" in character.stats:
            return self.system.sheets.stat(character, "worth")
        above = sum(
            max(0, self.system.sheets.bonus(character, key)) for key in self.system.attributes
        )
        ranks, feats = sum(character.ranks.values()), len(character.feats)
        return ranks * SKILL_PRICE + feats * FEAT_PRICE + above * ATTRIBUTE_PRICE

    def quote(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> Quote:
        """Checks a purchase, and gives its price."""
        if kind == "feat":
            feat = self.system.sheets.read_feat(d.state, text)
            owned = feat in character.feats
            d.require(
                not owned,
                "character.feat-owned",
                name=character.name,
                feat=self.words.name(kind, feat),
            )
            return Quote(feat, FEAT_PRICE)
        if kind == "skill":
            label = clean_label(text)
            skill = next(
                (name for name in character.ranks if normalise(name) == normalise(label)), label
            )
            return Quote(skill, points * SKILL_PRICE)
        stats = {**self.system.stats, **character.stats}
        numeric = [key for key, value in stats.items() if isinstance(value, int) and key != "worth"]
        stat = pick_word("stat", text, self.words.labels("stat", *numeric))
        base = int(self.system.stats.get(stat, 0))
        return Quote(stat, points * ATTRIBUTE_PRICE, base)

    def offers(self, state: State, character: Character) -> list[Offer]:
        """What `quote` would accept now, among what has a name already."""
        feats = [] if "gambler" in character.feats else [Offer("feat", "gambler", FEAT_PRICE)]
        return [
            *(Offer("skill", skill, SKILL_PRICE) for skill in character.ranks),
            *(Offer("attribute", key, ATTRIBUTE_PRICE) for key in self.system.attributes),
            *feats,
        ]
