"""Who may see an event. The same three forms name a viewer and a sender."""

from collections.abc import Iterable
from typing import NewType

Audience = NewType("Audience", str)
GM = Audience("gm")
TABLE = Audience("table")
_PLAYER = "player:"


def player(name: str) -> Audience:
    return Audience(_PLAYER + name)


def player_name(audience: Audience) -> str | None:
    return audience.removeprefix(_PLAYER) if audience.startswith(_PLAYER) else None


def sees(viewer: Audience, audience: Audience) -> bool:
    return viewer in (GM, audience) or audience == TABLE


def widest(audiences: Iterable[Audience]) -> Audience:
    """The audience of a whole entry: the table, else a player, else the GM."""
    found = GM
    for audience in audiences:
        if audience == TABLE:
            return TABLE
        if audience != GM:
            found = audience
    return found


def narrower(first: Audience, second: Audience) -> Audience:
    """Those who belong to both audiences."""
    if first == TABLE:
        return second
    return first if second in (TABLE, first) else GM
