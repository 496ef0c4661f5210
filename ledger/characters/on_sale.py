"""What a character could buy with karma. A sheet lists it without loading any command."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Purchase
from edad.ledger.core.offers import why_not
from edad.ledger.core.parts.purchases import Quote
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message


class OnSale(NamedTuple):
    kind: Purchase
    name: Message | str
    quote: Quote
    why_not: Message | None


def on_sale(state: State, character: Character) -> Iterator[OnSale]:
    """Karma may be spent into debt, so a balance makes nothing impossible."""
    if not character.plays:
        return
    d = Decision.rehearsal(state)
    purchases = d.system.purchases
    for kind, quote in purchases.price_list(state, character):
        name = d.system.words.name("stat" if kind == "attribute" else kind, quote.what)
        refused = why_not(partial(purchases.quote, d, character, kind, quote.what, 1))
        yield OnSale(kind, name, quote, refused)
