"""The dice that an entry shows, for `stats`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from edad.ledger.core.faces import RollKey
from edad.ledger.dice.events import Die, RollDetailed, Rolled, is_card
from edad.ledger.entries.events import IMPORTED_ROLL
from edad.ledger.store.record import Record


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


def read_die(faces: str, source: str) -> Die:
    low, high, face = map(int, faces.split())
    return Die.model_validate({"low": low, "high": high, "face": face, "source": source})


def _faces(die: Die) -> str:
    return f"{die.low} {die.high} {die.face}"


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
            for ordinal, faces in enumerate([*map(_faces, roll.dice)] or [None]):
                own = {"roll": None, "ordinal": min(ordinal, 1), "source": "imported"}
                own |= {"who": roll.by, "speaker": roll.speaker.replace("\0", ""), "faces": faces}
                if (key := (record.audience, *own.values())) not in self._imported:
                    self._imported[key] = {**_where(record), **own, "times": 0}
                self._imported[key]["times"] += 1

    def rows(self) -> Iterator[dict[str, Any]]:
        for record, roll in rolls_with_dice(self._rolls):
            shared = _where(record) | {"roll": roll_name(roll.key), "who": roll.by}
            for ordinal, die in enumerate(roll.dice):
                own = {"ordinal": ordinal, "source": die.source, "faces": _faces(die)}
                yield {**shared, **own, "speaker": None, "times": 1}
        yield from self._imported.values()


def _where(record: Record) -> dict[str, Any]:
    return {key: getattr(record, key) for key in ("position", "entry", "audience", "place")}
