"""The fifteen actions: what each costs and takes, and what a fighter has left to pay with."""

from typing import NamedTuple

from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Aim
from edad.ledger.core.parameters import BONUS, DAMAGE, HEAL, NAME, TEXT, Parameter, price
from edad.ledger.core.parts.fights import Signature
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import counted, marked

ACTIONS_A_ROUND = 2
# In percent: a charge's bonus, an all-out attack's malus and open guard, and concentration.
MODIFIER = 10
SHORTEST_CHARGE = 5
MOST_WORDS = 5
REGENERATED = 10

_RANGED = Parameter("percentile.key.ranged", "yes-no", for_players=True)
_DISTANCE = Parameter("rule.key.distance", "number", for_players=True, least=0)
_SPELL = (
    NAME,
    price("rule.key.cost", least=1),
    price("percentile.key.essence"),
    Parameter("percentile.key.chance", "number", least=0),
    BONUS,
    DAMAGE,
    HEAL,
)


class Rule(NamedTuple):
    """An action has one `limit` at most: a round allows each limit a single use."""

    cost: int
    keys: tuple[Parameter, ...] = ()
    target: Aim = "none"
    limit: str | None = None
    metres: int = 0


RULES = {
    "attack": Rule(1, (_RANGED, BONUS, DAMAGE), "one", "offence"),
    "charge": Rule(2, (_DISTANCE, BONUS, DAMAGE), "one", "offence", metres=15),
    "all-out": Rule(2, (_RANGED, BONUS, DAMAGE), "one", "offence"),
    "dodge": Rule(0, (BONUS,), "optional", "dodge"),
    "parry": Rule(1, (BONUS,), "optional", "parry"),
    "defend": Rule(2, (BONUS,)),
    "walk": Rule(1, (_DISTANCE,), "optional", metres=10),
    "run": Rule(2, (_DISTANCE,), "optional", metres=35),
    "disengage": Rule(2, (_DISTANCE,), metres=15),
    "cast": Rule(2, _SPELL, "optional"),
    "regenerate": Rule(2),
    "shout": Rule(0, target="optional"),
    "speak": Rule(1, target="optional"),
    "grab": Rule(1, (NAME,)),
    "concentrate": Rule(1, target="optional"),
}
OFFENCES = tuple(verb for verb, rule in RULES.items() if rule.limit == "offence")
SIGNATURES = {
    verb: Signature(
        (*rule.keys, TEXT),
        rule.target,
        "several" if verb == "cast" else "one" if verb in OFFENCES else "none",
    )
    for verb, rule in RULES.items()
}
MOVES = tuple(verb for verb, rule in RULES.items() if rule.metres)
# The moves that leave foes behind, and those that catch up with one who did.
FLIGHTS = ("run", "disengage")
PURSUITS = ("walk", "run", "charge")
DEFENCES = ("defend", "parry", "dodge")


def actions_left(fight: Fight, who: CharacterId) -> int:
    """The mark `used` counts those of this round, and `owed` those that a spell still needs."""
    return max(0, ACTIONS_A_ROUND - counted(fight, who, "used"))


def declared_verbs(fight: Fight, who: CharacterId) -> tuple[str, ...]:
    """In this round."""
    return marked(fight.fighters[who].marks, "declared")


def is_within_limits(fight: Fight, who: CharacterId, verb: str) -> bool:
    limit = RULES[verb].limit
    return limit is None or all(RULES[v].limit != limit for v in declared_verbs(fight, who))


def is_melee(action: Action) -> bool:
    return action.verb in OFFENCES and "ranged" not in action.keys


def metres_of(action: Action) -> int:
    """A move with no distance goes as far as it can."""
    return int(action.keys.get("distance", RULES[action.verb].metres))
