"""Whose sheet an event may change, for `why`. Karma is told from its movements instead."""

from typing import Any

from edad.ledger.core.system import SYSTEMS
from edad.ledger.store.record import Record
from edad.ledger.store.types import changes_state

_KINDS = ("character.", "providence.", "story.option", *(f"{id}." for id in SYSTEMS))
_IN_NO_FIGURE = ("character.fell", "character.rose", "character.condition", "character.temp-hp")
# These are frequent and each moves one fact, so only a question about that fact reads them.
_ONE_FACT = {
    "character.hp-changed": "wounds",
    "character.item-damaged": "wear",
    "character.goods-changed": "goods",
    "character.ammunition-used": "goods",
}
ANY_FACT = NO_ONE = ""


def may_change_a_sheet(stored_as: str) -> bool:
    fits = stored_as.startswith(_KINDS) and not stored_as.startswith(_IN_NO_FIGURE)
    return fits and changes_state(stored_as)


def change_rows(record: Record) -> list[dict[str, Any]]:
    if record.event.of_fight:
        return []
    fact = _ONE_FACT.get(record.kind, ANY_FACT)
    return [{"who": who, "fact": fact} for who in dict.fromkeys(record.cited or [NO_ONE])]
