"""The live pages: the six places of the GM's screen, a player's phone, and the table's page."""

from collections.abc import Mapping

from edad.cli.web.place import Place
from edad.cli.web.places import characters, history, karma, phone, play, prepare, settings, table
from edad.ledger.core.audience import GM, TABLE, Audience

GM_PLACES: dict[str, Place] = {
    module.place.name: module.place
    for module in (play, characters, prepare, karma, history, settings)
}


def place_of(viewer: Audience, query: Mapping[str, str]) -> Place:
    if viewer == GM:
        return GM_PLACES.get(query.get("place", ""), play.place)
    return table.place if viewer == TABLE else phone.place
