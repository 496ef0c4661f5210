"""What a weapon or a shield is worth in someone's hands."""

from edad.ledger.core.figures import Part, counting, sum_of
from edad.ledger.systems.edad.catalogue import BARE_HANDS
from edad.ledger.systems.edad.sheet import Sheet


class Wielded:
    """`item` is a name on the sheet, or bare hands."""

    def __init__(self, sheet: Sheet, item: str) -> None:
        self.sheet = sheet
        self.item = item
        self.gear = sheet.gear(item)

    @property
    def is_ready(self) -> bool:
        return self.item == BARE_HANDS or self.item in self.sheet.ready("weapon", "shield")

    @property
    def is_handled(self) -> bool:
        return self.sheet.has("weapon-handling", self.gear.skill)

    @property
    def is_quick(self) -> bool:
        return self.sheet.has("quick-weapon", self.gear.skill)

    def allows(self, feat: str) -> bool:
        """For the feats that only work with a weapon that one has learnt to handle."""
        return self.sheet.has(feat) and self.is_handled

    def hit_bonuses(self) -> list[Part]:
        sheet, item = self.sheet, self.item
        return counting(
            *sheet.feat_parts("hit", self.gear.skill),
            *sheet.of_keywords(item, short=2, long=-2),
        )

    def hit(self) -> list[Part]:
        sheet, skill = self.sheet, self.gear.skill
        score = sheet.score(skill) if skill else [sheet.bonus_part("dex"), *sheet.overload()]
        return counting(*score, *self.hit_bonuses())

    def shield_parry(self) -> list[Part]:
        sheet = self.sheet
        return counting(sheet.bonus_part("dex"), sheet.of_item(self.item, self.gear.parry))

    def parry(self) -> list[Part]:
        return self.shield_parry() if self.gear.kind == "shield" else self.hit()

    def damage_bonus(self) -> list[Part]:
        sheet, item = self.sheet, self.item
        return counting(
            sheet.of_item(item, self.gear.bonus),
            *sheet.of_keywords(item, magic=1, short=-1, long=1),
            sheet.of_keyword(item, "pull", 1) if self.gear.ranged else sheet.bonus_part("str"),
            *sheet.feat_parts("damage", self.gear.skill),
        )

    def critical(self) -> list[Part]:
        """The lowest critical face. Each doubling adds the weapon's own range once more."""
        sheet, skill = self.sheet, self.gear.skill
        width = 21 - self.gear.critical
        doubled = -width if sheet.has("critical-weapon", skill) else 0
        parts = counting(
            sheet.of_item(self.item, self.gear.critical),
            sheet.of_keyword(self.item, "keen", -width),
            Part("edad.feat.critical-weapon", doubled, (("feat", f"critical-weapon:{skill}"),)),
        )
        return [*parts, *counting(Part("edad.term.minimum", max(0, 1 - sum_of(parts))))]

    def reload_actions(self) -> int:
        """How many simple actions it takes to reload."""
        return max(0, self.gear.reload - self.sheet.has("rapid-reload"))


def usual_weapon(sheet: Sheet) -> Wielded:
    """The first weapon taken in hand."""
    return Wielded(sheet, next(iter(sheet.ready("weapon")), BARE_HANDS))
