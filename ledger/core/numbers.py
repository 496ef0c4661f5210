"""Exact quantities: nothing stored is a float."""

import re
from decimal import Decimal
from fractions import Fraction

from edad.ledger.messages import typed
from edad.ledger.refusal import Refusal

Amount = int | Decimal
LARGEST = 1_000_000_000
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")


def exact(value: Amount | Fraction) -> Amount:
    """One spelling for each quantity: an int when whole, else a decimal with no trailing zero."""
    if type(value) is int:
        return value
    if value == int(value):
        return int(value)
    if isinstance(value, Fraction):
        value = Decimal(value.numerator) / value.denominator
    return Decimal(value).normalize()


def is_whole(text: str) -> bool:
    return _WHOLE.fullmatch(text.strip().replace("−", "-")) is not None


def named(what: object) -> object:
    """An option is cited by its name in the reader's language."""
    return typed(what) if isinstance(what, str) and what.startswith("--") else what


def whole(value: str | int, what: object, least: int = -LARGEST, most: int = LARGEST) -> int:
    """A whole number that a user gave for `what`, within bounds."""
    if isinstance(value, str):
        if not is_whole(value):
            raise Refusal("input.not-whole", what=named(what), text=value)
        value = int(value.replace("−", "-"))
    if value < least:
        raise Refusal("input.too-small", what=named(what), value=value, least=least)
    if value > most:
        raise Refusal("input.too-large", what=named(what), value=value, most=most)
    return value


def check_change(amount: int) -> None:
    """A sum that is added or taken away, which may not be zero."""
    if not whole(amount, "N"):
        raise Refusal("input.zero")
