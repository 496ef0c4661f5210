"""The numbers on an Edad sheet."""

from edad.ledger.characters.state import Character
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import terms_of
from edad.ledger.systems.edad.catalogue import ITEMS, MARTIAL, SKILLS


def attribute(character: Character, key: str) -> int:
    return int(character.stats.get(key, 10))


def bonus(character: Character, key: str) -> int:
    return attribute(character, key) - 10


def has_feat(character: Character, feat: str, weapon: str | None) -> bool:
    return f"{feat}:{weapon}" in character.feats


def score(character: Character, skill: str) -> int:
    return character.ranks.get(skill, 0) + bonus(character, SKILLS[skill])


def score_terms(character: Character, skill: str) -> list[Term]:
    return terms_of((f"edad.skill.{skill}", score(character, skill)))


def rank_cap(character: Character, skill: str) -> int:
    if skill not in MARTIAL:
        return 15
    return 10 if has_feat(character, "weapon-handling", skill) else 5


def item_hp(character: Character, item: str) -> int:
    held = character.items[item]
    return max(0, ITEMS[held.kind].hp - held.wear)


def sound_items(character: Character, kind: str) -> list[str]:
    """Weapons or armours that are not broken, the last equipped first."""
    held = reversed(character.items.items())
    return [
        name for name, item in held if ITEMS[item.kind].kind == kind and item_hp(character, name)
    ]
