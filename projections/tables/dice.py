"""The dice that the records show, for `stats`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Self, cast

from edad.ledger.core.faces import RollKey, Source
from edad.ledger.core.names import CharacterId
from edad.ledger.dice.events import Die, RollDetailed, Rolled, is_card
from edad.ledger.store.record import Record


class Written(NamedTuple):
    """Where a roll stands in the record."""

    position: int
    entry: str
    place: str
    roll: str


class Face(NamedTuple):
    """All that is counted of a `Die`."""

    source: Source
    low: int
    high: int
    face: int

    @classmethod
    def of(cls, die: Die) -> Self:
        return cls(die.source, die.low, die.high, die.face)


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


def _shown(by: CharacterId | None, dice: Iterable[Die], source: Source | None = None) -> str:
    """As "typed 1 6 2,typed 1 6 5|WHO". Some imported rolls have no die."""
    faces = [f"{source or die.source} {die.low} {die.high} {die.face}" for die in dice]
    return f"{','.join(faces)}|{by or ''}"


def read_shown(shown: str) -> tuple[CharacterId | None, list[Face]]:
    dice, _, by = shown.partition("|")
    return by or None, _read_faces(dice)


@lru_cache(maxsize=4096)
def _read_faces(text: str) -> list[Face]:
    dice = map(str.split, text.split(",") if text else ())
    return [Face(cast(Source, source), *map(int, numbers)) for source, *numbers in dice]


def dice_rows(records: Iterable[Record]) -> Iterator[dict[str, str]]:
    """One for each audience."""
    rolls = defaultdict(list)
    for record, roll in rolls_with_dice(records):
        if roll.dice:
            written = f'{record.position}"{record.entry}"{roll_name(roll.key)}'
            rolls[record.audience].append((record.place, written, _shown(roll.by, roll.dice)))
    for audience, own in sorted(rolls.items()):
        places, written, shown = map("\n".join, zip(*own, strict=True))
        yield {"audience": audience, "places": places, "written": written, "shown": shown}


def read_written(place: str, written: str) -> Written:
    # No entry's id holds a quote.
    position, entry, roll = written.split('"', 2)
    return Written(int(position), entry, place, roll)


class ImportedDice:
    """Give it each roll of one import. There may be very many, so they are not kept."""

    def __init__(self) -> None:
        self.rows: dict[tuple[str, ...], dict[str, Any]] = {}

    def take(self, record: Record) -> None:
        roll: Any = record.event
        speaker = roll.speaker.replace("\0", "")
        for ordinal, dice in enumerate([[die] for die in roll.dice] or [[]]):
            shown = _shown(roll.by, dice, "imported")
            if (key := (record.audience, speaker, shown)) not in self.rows:
                where = {name: getattr(record, name) for name in ("position", "entry", "audience")}
                self.rows[key] = where | {
                    "speaker": speaker,
                    "shown": shown,
                    "times": 0,
                    "rolls": 0,
                }
            self.rows[key]["times"] += 1
            self.rows[key]["rolls"] += ordinal == 0
