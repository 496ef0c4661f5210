"""A roll's dice, as an offer names them."""

from edad.ledger.core.offers import NamedDice
from edad.ledger.core.parts.words import Words
from edad.ledger.dice.events import Roll


def dice_of(words: Words, roll: Roll) -> NamedDice:
    expression = roll.sum.expression if roll.sum else ""
    return NamedDice(roll.purpose, words.purpose_name(roll.purpose), expression, roll.by)
