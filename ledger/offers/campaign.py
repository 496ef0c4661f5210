"""What the GM does to the campaign as a whole: house rules, seals, and revealing a fight."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from edad.ledger.core.offers import Offer
from edad.ledger.core.options import (
    Bounded,
    Listed,
    Option,
    option_name,
    options_of,
    switch,
    value_name,
)
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.entries.commands import RevealFight
from edad.ledger.entries.seals import MakeSeal
from edad.ledger.messages import Message, has, render
from edad.ledger.story.commands import SetOption


def option_offers(state: State, language: str) -> Iterator[Offer]:
    """A value that is typed freely is shown as it would be typed in `language`."""

    def as_text(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"value": str(fields["value"])}

    for option in options_of(state).values():
        title = f"{option.meaning}.title"
        name = Message(title) if has(title) else render(option_name(option.key), language)
        offer = Offer(SetOption, "option", None, name, {"key": option.key}, arrange=as_text)
        value = _value(state, option, language)
        yield offer._replace(details=[Message(option.meaning)], parameters=[value])


def _value(state: State, option: Option, language: str) -> Parameter:
    named = partial(value_name, load_system(state.system), option.key)
    read, now = option.read, option.value(state)
    title = Message("offer.campaign.value", default=named(option.default))
    value = Parameter(
        "offer.campaign.value", "text", default=now, required=True, is_field=True, name=title
    )
    if isinstance(read, Bounded):
        return value._replace(kind="number", least=read.least, most=read.most)
    if ids := read.ids if isinstance(read, Listed) else ("on", "off") if read is switch else ():
        return value._replace(kind="choice", options=tuple((id, named(id)) for id in ids))
    usual = ((option.default, named(option.default)),)
    return value._replace(default=render(named(now), language), options=usual)


def seal_offer() -> Offer:
    return Offer(MakeSeal, "seal", None, Message("offer.campaign.seal"))


def reveal_fight_offer(entry: str) -> Offer:
    """`entry` is the one that started it."""
    name, asks = Message("offer.campaign.reveal-fight"), Message("offer.campaign.ask.reveal-fight")
    return Offer(RevealFight, "reveal", None, name, {"entry": entry}, asks=asks)
