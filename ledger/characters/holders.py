"""Whoever holds things: a character, or the party's purse."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import exact_word, normalise
from edad.ledger.core.state.characters import PURSE, Character
from edad.ledger.messages import Message


def is_purse(d: Decision, text: str) -> bool:
    """A character of that name prevails, and so does the one that a stored entry meant."""
    if exact_word(text, {PURSE: "belongings.purse"}) is None:
        return False
    return not (d.resolved.keys() & {f"one:{text}", f"many:{text}"} or d.state.named(text))


def holder_name(holder: Character) -> Message | str:
    return Message("belongings.purse") if holder.id == PURSE else holder.name


def spelling_for(holder: Character, thing: str) -> str:
    """Goods keep the spelling that they first had on a sheet."""
    return holder.goods_names.get(normalise(thing), thing)
