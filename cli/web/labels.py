"""What a control says under its name."""

from collections.abc import Iterable

from edad.ledger.core.offers import Offer, Price
from edad.ledger.messages import Joined, Message, has, render, word


def price_text(prices: Iterable[Price]) -> Joined:
    """A unit whose name is a plural has its singular under `UNIT-one`."""
    named, counted = list[object](), list[object]()
    for unit, amount in prices:
        name = word(f"{unit}-one" if amount == 1 and has(f"{unit}-one") else unit)
        if amount is None:
            named.append(name)
        else:
            counted.append(Joined([amount, name]))
    # After "simple action", a plus would read as a gain.
    parts = (Joined(some, " + ") for some in (named, counted) if some)
    return Joined(parts, Message("web.and-costs"))


def details_of(offer: Offer, language: str, *, reacting: bool = False) -> list[str]:
    """Less what its price says already and, among reactions, that it is one."""
    evident: list[object] = [Joined([word(unit), amount]) for unit, amount in offer.price]
    evident += [Message("offer.as-reaction")] if reacting else []
    said = {render(part, language).strip() for part in evident}
    return [text for part in offer.details if (text := render(part, language)) not in said]
