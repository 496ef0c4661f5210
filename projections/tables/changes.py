"""Whose sheet an event may change, for `why`. Karma is told from its movements instead."""

from collections.abc import Iterator
from typing import Any

from edad.ledger.core.system import SYSTEMS
from edad.ledger.store.record import Record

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


def may_change_a_sheet(record: Record) -> bool:
    fits = record.kind.startswith(_KINDS) and not record.kind.startswith(_IN_NO_FIGURE)
    return fits and record.changes_state and not record.event.of_fight


def change_rows(record: Record) -> Iterator[dict[str, Any]]:
    fact = _ONE_FACT.get(record.kind, ANY_FACT)
    return ({"who": who, "fact": fact} for who in dict.fromkeys(record.cited or [NO_ONE]))
