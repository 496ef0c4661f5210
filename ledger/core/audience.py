"""Who may see an event. The same three forms name a viewer and a sender."""

from collections.abc import Iterable

GM = "gm"
TABLE = "table"
_PLAYER = "player:"


def player(name: str) -> str:
    return _PLAYER + name


def player_name(audience: str) -> str | None:
    return audience.removeprefix(_PLAYER) if audience.startswith(_PLAYER) else None


def sees(viewer: str, audience: str) -> bool:
    return viewer in (GM, audience) or audience == TABLE


def widest(audiences: Iterable[str]) -> str:
    """The audience of a whole entry: the table, else a player, else the GM."""
    found = GM
    for audience in audiences:
        if audience == TABLE:
            return TABLE
        if audience != GM:
            found = audience
    return found


def narrower(first: str, second: str) -> str:
    """Those who belong to both audiences."""
    if first == TABLE:
        return second
    return first if second in (TABLE, first) else GM
