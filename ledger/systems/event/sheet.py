"""The numbers on an Event sheet: attributes, masteries, defences and focus."""

from collections.abc import Iterable

from edad.ledger.core.audience import Audience
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Part, counting
from edad.ledger.core.names import exact_word, normalise
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import as_terms
from edad.ledger.systems.event.events import FocusSpent

ATTRIBUTES = ("strength", "agility", "constitution", "intelligence", "perception", "will")
_DEFENCE_STATS = {
    "melee": ("agility", "constitution"),
    "ranged": ("agility", "perception"),
    "magic": ("intelligence",),
    "psychic": ("will",),
}
DEFENCES = tuple(_DEFENCE_STATS)
DEFENCE_BONUSES = tuple(f"defence.{defence}" for defence in DEFENCES)
SUPPLENESS = "suppleness"
BADLY_WOUNDED = "badly-wounded"
# The domains that a rule names, and that have two languages. Any other is the GM's own word.
_NAMED_DOMAINS = {SUPPLENESS: "event.skill.suppleness", "diplomacy": "rule.skill.diplomacy"}
# These keep every range within what a die may have.
HIGHEST_ATTRIBUTE = 10_000
HIGHEST_LEVEL = 1000


def attribute(character: Character, key: str) -> int:
    return int(character.stats.get(key, 10))


def focus(character: Character) -> int:
    return max(0, int(character.stats.get("focus", 0)))


def spend_focus(
    d: Decision,
    who: Character,
    price: int,
    *,
    reroll: bool = False,
    audience: Audience | None = None,
) -> None:
    held = focus(who)
    d.require(price <= held, "event.no-focus", name=who.name, price=price, held=held)
    spent = FocusSpent(who=who.id, amount=min(price, held), reroll=reroll)
    d.emit(spent, audience or who.audience)


def domain_id(text: str) -> str:
    return exact_word(text, _NAMED_DOMAINS) or text


def domain_among(text: str, domains: Iterable[str]) -> str | None:
    """The domain that `text` spells in full. A beginning would take `arc` for `arcane`."""
    wanted = normalise(domain_id(text))
    return next((domain for domain in domains if normalise(domain_id(domain)) == wanted), None)


def level(character: Character, domains: Iterable[str]) -> int:
    """The mean of several, rounded down."""
    levels = [character.ranks.get(domain_among(d, character.ranks) or "", 0) for d in domains]
    return sum(levels) // len(levels) if levels else 0


def _base_defence(character: Character, defence: str) -> Part:
    keys = _DEFENCE_STATS[defence]
    facts = tuple(("stat", key) for key in keys)
    if defence == "ranged":
        return Part("event.term.ranged", sum(attribute(character, key) for key in keys) // 2, facts)
    best = max(keys, key=lambda key: attribute(character, key))
    return Part(f"event.stat.{best}", attribute(character, best), (("stat", best),))


def defence_parts(character: Character, defence: str) -> list[Part]:
    bonus = f"defence.{defence}"
    return counting(
        _base_defence(character, defence),
        Part("rule.term.bonus", int(character.stats.get(bonus, 0)), (("stat", bonus),)),
        *(
            Part(f"event.item.{name}", int(item.traits.get(bonus, 0)), (("item", name),))
            for name, item in character.items.items()
        ),
    )


def defence_terms(character: Character, defence: str) -> list[Term]:
    return as_terms(defence_parts(character, defence))
