"""The dice that an entry shows, for `stats`."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from edad.ledger.core.faces import RollKey
from edad.ledger.core.names import CharacterId
from edad.ledger.dice.events import Die, RollDetailed, Rolled, is_card
from edad.ledger.entries.events import IMPORTED_ROLL
from edad.ledger.store.record import Record


@lru_cache(maxsize=1024)
def roll_name(key: RollKey) -> str:
    return json.dumps(key)


def rolls_with_dice(records: Iterable[Record]) -> Iterator[tuple[Record, Rolled | RollDetailed]]:
    """A veiled die is counted from the roll's detail, by those who may know its range."""
    veiled = False
    for record in records:
        if record.kind == "dice.rolled" and isinstance(roll := record.event, Rolled):
            veiled = any(die.veiled for die in roll.dice)
            if not (veiled or is_card(roll.purpose)):
                yield record, roll
        elif veiled and isinstance(detail := record.event, RollDetailed):
            veiled = False
            yield record, detail


def _shown(by: CharacterId | None, die: Die | None, source: str) -> str:
    """As "typed 1 20 17|WHO". Some imported rolls have no die."""
    return f"{source} {die.low} {die.high} {die.face}|{by or ''}" if die else f"|{by or ''}"


def read_shown(shown: str) -> tuple[CharacterId | None, Die | None]:
    die, _, by = shown.partition("|")
    return by or None, _read_die(die) if die else None


@lru_cache(maxsize=4096)
def _read_die(text: str) -> Die:
    source, *numbers = text.split()
    low, high, face = map(int, numbers)
    return Die.model_validate({"low": low, "high": high, "face": face, "source": source})


class EntryDice:
    """Give it each record of one entry. An import may hold very many, so they are not kept."""

    def __init__(self) -> None:
        self._rolls: list[Record] = []
        self._imported: dict[tuple[object, ...], dict[str, Any]] = {}

    def take(self, record: Record) -> None:
        if record.kind.startswith("dice."):
            self._rolls.append(record)
        elif record.kind == IMPORTED_ROLL:
            roll: Any = record.event
            for ordinal, die in enumerate(roll.dice or [None]):
                own = {
                    "roll": None,
                    "ordinal": min(ordinal, 1),
                    "speaker": roll.speaker.replace("\0", ""),
                    "shown": _shown(roll.by, die, "imported"),
                }
                if (key := (record.audience, *own.values())) not in self._imported:
                    self._imported[key] = {**_where(record), **own, "times": 0}
                self._imported[key]["times"] += 1

    def rows(self) -> Iterator[dict[str, Any]]:
        for record, roll in rolls_with_dice(self._rolls):
            shared = _where(record) | {"roll": roll_name(roll.key)}
            for ordinal, die in enumerate(roll.dice):
                own = {"ordinal": ordinal, "shown": _shown(roll.by, die, die.source)}
                yield {**shared, **own, "speaker": None, "times": 1}
        yield from self._imported.values()


def _where(record: Record) -> dict[str, Any]:
    return {key: getattr(record, key) for key in ("position", "entry", "audience", "place")}
