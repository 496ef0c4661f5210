"""The range of each roll, and the making of a roll for success."""

from collections.abc import Iterable

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Hidden, Throw
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.advantage import WOUNDED, worth
from edad.ledger.systems.event.events import is_paused
from edad.ledger.systems.event.keys import MAGIC
from edad.ledger.systems.event.weapons import Means


def range_of(low: int, high: int) -> str:
    low = min(low, high)
    return f"1R{high}" if low == 1 else f"1R{low}-{high}"


def success_range(
    means: Means, target: Character | None = None, granted: Iterable[str] = ()
) -> str:
    """`granted` are the advantages that come from the target's side, as an interception's does."""
    stats = [sheet.attribute(means.owner, key) for key in means.stats.split("+")]
    level = sheet.level(means.owner, means.words("mastery"))
    advantages = [*means.words("advantage"), *granted]
    if target and sheet.BADLY_WOUNDED in target.conditions:
        advantages.append(WOUNDED)
    against = means.words("disadvantage")
    low = 1 + (5 + 2 * level if means.word("focus") else 0)
    low += level * (worth(advantages, "min") - worth(against, "min"))
    high = sum(stats) * (2 if len(stats) == 1 else 1) + 10 * level
    high += level * (worth(advantages, "max") - worth(against, "max"))
    return range_of(max(1, low), max(1, high))


def effect_range(means: Means) -> str:
    """Of damage, or of healing in combat. Where the maximum is the lower, the minimum stands."""

    def share(key: str) -> int:
        return sheet.attribute(means.owner, key) * means.number("percent", 100) // 100

    if means.kind in MAGIC and "energy" not in means.values:
        raise Refusal("event.needs-energy")
    damage, energy = means.number("damage", 1), means.number("energy")
    low, high = {
        "divine": (share("will"), energy),
        "arcane": (energy, share("intelligence") + energy),
        "ranged": (means.number("ammunition", 1), damage),
    }.get(means.kind, (damage, share("strength")))
    return range_of(low, max(low, high))


def initiative_range(character: Character) -> str:
    high = sheet.attribute(character, "agility") + sheet.attribute(character, "perception")
    return range_of(sheet.attribute(character, "will") // 2, high)


def veiled(roller: Character) -> list[Hidden]:
    """A range is worked out from the sheet, so the table sees only the face of an NPC's."""
    return ["range"] if roller.audience == GM else []


def check_not_paused(d: Decision) -> None:
    d.require(not is_paused(d.state), "event.paused")


def pay_for_focus(d: Decision, means: Means) -> None:
    if means.word("focus"):
        sheet.spend_focus(d, means.owner, 1)


def beats_defence(throw: Throw, target: Character, defence: str, more: Iterable[Term] = ()) -> bool:
    terms = [*sheet.defence_terms(target, defence), *more]
    return throw.check(f"event.check.{defence}", sum_of(terms), who=target, terms=terms)


def meet_threshold(throw: Throw, means: Means) -> list[Hidden]:
    """Holds a roll against the GM's threshold, if there is one, and gives what the table lacks."""
    if "dc" in means.values:
        throw.check("event.check.threshold", means.number("dc"))
    hidden: list[Hidden] = ["outcome"] if means.word("secret") and throw.checks else []
    return [*veiled(means.owner), *hidden]
