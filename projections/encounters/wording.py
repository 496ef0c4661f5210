"""A simulation's figures in words, for a screen or a page."""

from decimal import Decimal
from math import ceil

from edad.ledger.messages import Joined, Message
from edad.projections.encounters.estimates import Estimate
from edad.projections.encounters.simulation import Risk
from edad.projections.narration.narrator import aside


def percent(chance: Estimate) -> Message:
    """What happened at all never reads as 0 %, nor what once failed as 100 %."""
    value = round(100 * chance.value)
    value = min(max(value, 1), 99) if 0 < chance.value < 1 else value
    return Message("encounter.percent", value=value, margin=ceil(100 * (chance.margin or 0)))


def amount(mean: Estimate) -> object:
    value = Decimal(f"{mean.value:.1f}")
    if mean.margin is None:
        return value
    return Joined([value, Decimal(ceil(10 * mean.margin)).scaleb(-1)], " ± ")


def dealer(risk: Risk) -> object:
    """Whose the worst blow is, and whether it takes all the hit points at once."""
    worst = risk.worst_blow
    fells = Message("encounter.fells") if 0 < risk.hp <= worst.amount else None
    return aside(Joined([worst.by, worst.action], ", "), fells) if worst.by else fells
