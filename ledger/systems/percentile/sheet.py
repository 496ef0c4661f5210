"""The numbers on a Percentile sheet, and the roll that they are chances for."""

from collections.abc import Iterable

from edad.ledger.core.figures import sum_of
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Throw

D100 = "1d100"
STATS: dict[str, Stat] = {
    "dex": 10,
    "hp": 10,
    "essence": 0,
    "essence-spent": 0,
    "attack": 30,
    "parry": 30,
    "dodge": 30,
    "damage": "1d4",
    "shield": 0,
    **SHARED_STATS,
}
# The conditions that take away the mouth and the hands, which a spell needs.
HINDRANCES = ("gagged", "bound")


def number(character: Character, key: str) -> int:
    return int(character.stats.get(key, STATS[key]))


def damage(character: Character) -> str:
    return str(character.stats.get("damage", STATS["damage"]))


def essence(character: Character) -> int:
    return max(0, number(character, "essence") - number(character, "essence-spent"))


def has_regenerated(state: State, character: Character) -> bool:
    return character.marks.get("regenerated") == state.day


def hindrances(character: Character) -> list[str]:
    return [condition for condition in HINDRANCES if condition in character.conditions]


def is_under(throw: Throw, terms: Iterable[Term]) -> bool:
    """Holds a d100 against the roller's chance, which is the sum of `terms`."""
    terms = list(terms)
    label = "percentile.check.chance"
    return throw.check(label, sum_of(terms), rule="<=", who=throw.by, terms=terms)
