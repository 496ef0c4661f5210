"""What karma buys, and at what price."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Breach, Part, Purchase, counting, sum_of
from edad.ledger.core.names import clean_label, first_spelling, pick_word
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Message

SKILL_PRICE = 1
FEAT_PRICE = 5
ATTRIBUTE_PRICE = 5


class Quote(NamedTuple):
    """`what` is an id, and `base` the value of an attribute that the sheet leaves unstated."""

    what: str
    price: int
    base: int = 0
    # In a price list, the points that are left below a cap.
    most: int | None = None


class Purchases(SystemPart):
    def worth(self, state: State, character: Character) -> int:
        """The karma that an NPC stands for."""
        return int(sum_of(self.worth_parts(state, character)))

    def worth_parts(self, state: State, character: Character) -> list[Part]:
        """As stated, or else what its sheet would cost."""
        if "worth" in character.stats:
            stated = self.system.sheets.stat(character, "worth")
            return [Part(self.words.label("stat", "worth"), stated, (("stat", "worth"),))]
        label = self.words.label
        above = {key: self.system.sheets.bonus(character, key) for key in self.system.attributes}
        return counting(
            *(
                Part(label("stat", key), max(0, bonus) * ATTRIBUTE_PRICE, (("stat", key),))
                for key, bonus in above.items()
            ),
            *(
                Part(label("skill", id), ranks * self.skill_price(state, id), (("rank", id),))
                for id, ranks in character.ranks.items()
            ),
            *(
                Part(label("feat", id), times * self.feat_price(state, id), (("feat", id),))
                for id, times in Counter(character.feats).items()
            ),
        )

    def skill_price(self, state: State, skill: str) -> int:
        return SKILL_PRICE

    def feat_price(self, state: State, feat: str) -> int:
        return FEAT_PRICE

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
            return Quote(first_spelling(clean_label(text), character.ranks), points * SKILL_PRICE)
        stats = {**self.system.stats, **character.stats}
        numeric = [key for key, value in stats.items() if isinstance(value, int) and key != "worth"]
        stat = pick_word("stat", text, self.words.labels("stat", *numeric))
        base = int(self.system.stats.get(stat, 0))
        return Quote(stat, points * ATTRIBUTE_PRICE, base)

    def breaches(self, state: State, character: Character) -> Iterator[Breach]:
        """What the sheet holds that could not have been bought."""
        for feat, times in Counter(character.feats).items():
            if times > 1 and not self.is_repeatable(state, feat):
                name = self.words.name("feat", feat)
                yield Breach("repeat", Message("sheet.breach.repeat", feat=name, times=times))

    def is_repeatable(self, state: State, feat: str) -> bool:
        return False

    def over_cap(self, kind: str, id: str, value: int, cap: int) -> Iterator[Breach]:
        if value > cap:
            name = self.words.name(kind, id)
            yield Breach("cap", Message("sheet.breach.cap", what=name, value=value, cap=cap))

    def price_list(self, state: State, character: Character) -> Iterator[tuple[Purchase, Quote]]:
        """All that has a name already, at the price of one point, even if `quote` refuses it."""
        yield from (("skill", Quote(skill, SKILL_PRICE)) for skill in character.ranks)
        yield from (("attribute", Quote(key, ATTRIBUTE_PRICE)) for key in self.system.attributes)
        yield "feat", Quote("gambler", FEAT_PRICE)
