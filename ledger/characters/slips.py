"""Warnings of new goods that are probably not what the GM means."""

import re
from itertools import chain, islice

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import nearest, normalise
from edad.ledger.core.state.characters import Character

# "Pièce d'or" is this close to "pièces d'or", and "pièces d'argent" is not.
_CLOSE = 0.85
# Of each holder's names. With no limit, a script of new things would take the square of its length.
_MOST_COMPARED = 100


def words_of(thing: str) -> set[str]:
    return set(re.findall(r"\w+", normalise(thing)))


def _abbreviates(short: str, long: str) -> bool:
    """As "po" does "pièces d'or"."""
    words = [word for word in re.findall(r"\w+", normalise(long)) if word not in ("d", "de", "of")]
    initials = "".join(word[0] for word in words)
    return bool(words[1:]) and initials == re.sub(r"\W", "", normalise(short))


def warn_if_mistaken(d: Decision, thing: str, receiver: Character) -> None:
    holders = [d.state.purse, *d.state.on_stage()]
    key = normalise(thing)
    if any(key in holder.goods_names for holder in holders):
        return
    firsts = (islice(holder.goods_names.items(), _MOST_COMPARED) for holder in holders)
    used = dict(chain.from_iterable(firsts)).values()
    own = words_of(thing)
    within = [name for name in used if own <= words_of(name) or words_of(name) <= own]
    within += (name for name in used if _abbreviates(thing, name) or _abbreviates(name, thing))
    if close := within or nearest(thing, used, _CLOSE):
        d.warn("belongings.close", thing=thing, close=close[:3])
    for other in holders[1:]:
        if other is not receiver and f"{key} ".startswith(f"{normalise(other.name)} "):
            d.warn("belongings.begins-with-name", thing=thing, name=other.name)
    if d.system.items.is_catalogued(d.state, thing):
        d.warn("belongings.in-catalogue", thing=thing)
