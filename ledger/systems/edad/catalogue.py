"""Edad's attributes, skills, feats and items."""

from typing import Literal, NamedTuple

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "aur")
MARTIAL = ("dagger", "sword", "mace", "axe", "staff", "halberd", "crossbow", "bow")
# Each skill's attribute.
SKILLS = {
    **dict.fromkeys(("agility", "lockpicking", "stealth", "sleight"), "dex"),
    "resistance": "con",
    **dict.fromkeys(("arcana", "psychology", "will"), "int"),
    **dict.fromkeys(("medicine", "perception"), "wis"),
    **dict.fromkeys(("bluff", "command", "taming", "diplomacy"), "aur"),
    **dict.fromkeys(MARTIAL, "dex"),
}


class Feat(NamedTuple):
    per_weapon: bool = False
    ranks: int = 0
    after: str | None = None


FEATS = {
    "gambler": Feat(),
    "weapon-handling": Feat(per_weapon=True, ranks=5),
    "quick-weapon": Feat(per_weapon=True, after="weapon-handling"),
}


class Gear(NamedTuple):
    kind: Literal["weapon", "armour"]
    hp: int
    skill: str | None = None
    damage: str = ""
    critical: int = 20
    guard: int = 0


BARE_HANDS = Gear("weapon", 0, damage="1d3")
ITEMS = {
    "dagger": Gear("weapon", 30, "dagger", "1d4"),
    "hatchet": Gear("weapon", 30, "axe", "1d4"),
    "sword": Gear("weapon", 40, "sword", "1d6", critical=19),
    "axe": Gear("weapon", 40, "axe", "1d6"),
    "mace": Gear("weapon", 40, "mace", "1d6"),
    "greatsword": Gear("weapon", 50, "sword", "1d10", critical=19),
    "greataxe": Gear("weapon", 50, "axe", "1d10"),
    "maul": Gear("weapon", 50, "mace", "1d10"),
    "staff": Gear("weapon", 30, "staff", "1d6"),
    "halberd": Gear("weapon", 40, "halberd", "1d10"),
    "leather": Gear("armour", 200, guard=13),
    "mail": Gear("armour", 300, guard=13),
    "plate": Gear("armour", 400, guard=15),
    "harness": Gear("armour", 500, guard=17),
}
