"""Edad's skills, feats and items: those of `catalogue.toml`, under what the GM has recorded."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from edad.ledger.core.parts.purchases import FEAT_PRICE, SKILL_PRICE
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Item, Stat

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "aur")
BARE_HANDS = "bare-hands"
# The trait of an item that is neither held nor worn: "stowed" or "thrown".
PLACE = "place"
# Among the ranks that a feat needs, the skill that it is taken for.
OWN_WEAPON = "weapon"
# What a feat's bonus may go to, besides a skill.
WEAPON_EFFECTS = ("hit", "damage", "weapon-load")
EFFECTS = (*WEAPON_EFFECTS, "hp", "initiative", "shield-load", "armour-load", "off-hand", "traps")


class Skill(NamedTuple):
    attribute: str = "dex"
    martial: bool = False
    cap: int = 15
    price: int = SKILL_PRICE
    neighbours: Sequence[str] = ()


class Feat(NamedTuple):
    """A repeatable feat needs its `ranks` once more each time that it is taken."""

    price: int = FEAT_PRICE
    per_weapon: bool = False
    repeatable: bool = False
    ranks: Mapping[str, int] = {}
    needs: Sequence[str] = ()
    bonus: Mapping[str, int] = {}
    cap: int = 0
    text: str = ""


class Gear(NamedTuple):
    """`reload` counts simple actions, and `don` complex ones."""

    kind: str = "object"
    size: str = "medium"
    material: str = "metal"
    load: int = 0
    hp: int = 0
    skill: str = ""
    damage: str = ""
    bonus: int = 0
    critical: int = 20
    multiplier: int = 2
    ranged: bool = False
    thrown: bool = False
    two_handed: bool = False
    range: str = ""
    reload: int = 0
    parry: int = 0
    guard: int = 0
    don: int = 3


class Catalogue(NamedTuple):
    skills: dict[str, Skill]
    feats: dict[str, Feat]
    items: dict[str, Gear]

    @property
    def martial(self) -> list[str]:
        return [id for id, skill in self.skills.items() if skill.martial]


def rule_key(kind: str, id: str) -> str:
    """Where `State.rules` keeps the GM's definition of a skill, a feat or an item."""
    return f"{kind}:{id}"


def keywords_of(item: Item) -> dict[str, Stat]:
    return {key: value for key, value in item.traits.items() if key != PLACE}


def catalogue_of(state: State) -> Catalogue:
    return _catalogue(tuple(state.rules.items()))


@cache
def _built_in() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@lru_cache(maxsize=8)
def _catalogue(recorded: tuple[tuple[str, str], ...]) -> Catalogue:
    tables = {name: dict(table) for name, table in _built_in().items()}
    for key, fields in recorded:
        kind, _, id = key.partition(":")
        tables[f"{kind}s"][id] = json.loads(fields)
    return Catalogue(
        {id: Skill(**fields) for id, fields in tables["skills"].items()},
        {id: Feat(**fields) for id, fields in tables["feats"].items()},
        {id: Gear(**fields) for id, fields in tables["items"].items()},
    )
