"""The keys of actions, tests and items."""

from itertools import combinations
from typing import NamedTuple

from edad.ledger.core.parameters import TEXT, WITH, Parameter, by_id, options
from edad.ledger.messages import Message
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.advantage import advantage_options


class Kind(NamedTuple):
    """The attribute rolled and the defence aimed at, unless the weapon or technique says."""

    stat: str
    defence: str


KINDS = {
    "melee": Kind("strength", "melee"),
    "thrown": Kind("agility", "ranged"),
    "ranged": Kind("perception", "ranged"),
    "divine": Kind("will", "magic"),
    "arcane": Kind("intelligence", "magic"),
}
MAGIC = ("divine", "arcane")
SLOTS = ("main", "secondary")
_MOST = 100_000


def stats_label(stats: str) -> str:
    return f"event.{'pair' if '+' in stats else 'stat'}.{stats}"


def _number(label: str, least: int = 0, most: int = _MOST) -> Parameter:
    return Parameter(label, "number", least=least, most=most)


STATS = [*sheet.ATTRIBUTES, *map("+".join, combinations(sheet.ATTRIBUTES, 2))]
KEYS = by_id(
    WITH,
    TEXT,
    Parameter(
        "event.key.stat", "choice", options=tuple((s, Message(stats_label(s))) for s in STATS)
    ),
    Parameter("event.key.mastery", "choice"),
    Parameter("event.key.focus", "yes-no", for_players=True),
    Parameter("event.key.secret", "yes-no"),
    Parameter("event.key.advantage", "choice", options=advantage_options()),
    Parameter("event.key.disadvantage", "choice", options=advantage_options()),
    Parameter("event.key.defence", "choice", options=options("event.aim", sheet.DEFENCES)),
    Parameter("event.key.kind", "choice", options=options("event.value", KINDS)),
    Parameter("event.key.slot", "choice", options=options("event.value", SLOTS)),
    _number("rule.key.distance")._replace(for_players=True),
    _number("rule.key.damage"),
    _number("event.key.ammunition"),
    # Energy is not spent from the sheet: it is the damage of a technique.
    _number("event.key.energy"),
    _number("event.key.percent", most=1000),
    _number("event.key.dc", -_MOST),
    _number("rule.key.bonus", -_MOST),
    *(_number(f"event.stat.{id}", -_MOST) for id in sheet.DEFENCE_BONUSES),
)
ROLL_KEYS = ("with", "stat", "mastery", "focus", "advantage", "disadvantage", "dc")
EFFECT_KEYS = ("kind", "damage", "ammunition", "percent", "energy")


def declared(*ids: str, tested: bool = False) -> tuple[Parameter, ...]:
    """In what is `tested`, a player says what is rolled. An attack takes that from its weapon."""
    chosen = ("stat", "mastery") if tested else ()
    return tuple(KEYS[id]._replace(for_players=True) if id in chosen else KEYS[id] for id in ids)
