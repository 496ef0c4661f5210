"""The steps of a replay as a page shows them, alone or beside those of a what-if."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from edad.ledger.dice.events import Die, Roll
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import Message
from edad.projections.pages.boards import Board, Cast
from edad.projections.replay import Step
from edad.projections.what_if.comparison import WhatIf
from edad.projections.what_if.dice import Origins

# What the timeline pins, the most telling first.
GLYPHS = {
    "stops": "■",
    "parts": "◆",
    "undone": "×",
    "reroll": "↻",
    "correction": "±",
    "ruling": "§",
    "fall": "▼",
}
_MARKED_BY = {
    "reroll": ("entry.rerolled",),
    "correction": ("entry.undone", "entry.restated"),
    "ruling": ("entry.ruling-made",),
    "fall": ("character.fell",),
}


class Tile(NamedTuple):
    die: Die
    origin: str

    @property
    def name(self) -> str:
        return "" if self.die.veiled else die_name(self.die.low, self.die.high)


class Sentence(NamedTuple):
    """One that tells a roll is also drawn, with its dice."""

    text: object
    roll: Roll | None = None
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class Panel:
    """One entry in one fight."""

    lines: list[list[Sentence]]
    board: Board
    remark: Message | None = None


@dataclass
class Scene:
    """With `compared`, it has two columns, and no `other` means that the other fight is over."""

    step: Step
    real: Panel
    marks: list[str]
    other: Panel | None = None
    compared: bool = False
    # Whether the two columns have the same words, and differ only in where everyone stands.
    alike: bool = False
    anchor: str = field(init=False)
    round: int = field(init=False)

    @property
    def fates(self) -> list[Message]:
        return self.step.told.marks() if self.step.told.records else []


def _lines(step: Step, origins: Origins) -> list[list[Sentence]]:
    rolls = iter(step.told.teller.rolls)

    def sentence(text: object) -> Sentence:
        tells_roll = isinstance(text, Message) and text.key.startswith("told.roll.")
        if not tells_roll or (roll := next(rolls, None)) is None:
            return Sentence(text)
        tiles = (
            Tile(die, origins.get((roll.key, ordinal), die.source))
            for ordinal, die in enumerate(roll.dice)
        )
        return Sentence(text, roll, tuple(tiles))

    return [[sentence(part) for part in line.parts] for line in step.told.lines]


def _marks(step: Step) -> list[str]:
    teller = step.told.teller
    marks = [mark for mark, kinds in _MARKED_BY.items() if any(map(teller.all_of, kinds))]
    if "reroll" in marks:
        marks.remove("correction")
    return ["undone", *marks] if step.told.undone else marks


def _placed(scenes: list[Scene]) -> list[Scene]:
    """An entry may end the round in which it is made, and a reroll of it belongs there too."""
    seen: Counter[str] = Counter()
    round = reached = scenes[0].step.frame.round
    for scene in scenes:
        if not {"reroll", "correction"} & {*scene.marks}:
            round = reached
        scene.round, reached = round, scene.step.frame.round
        anchor = "entry-" + re.sub(r"\W", "-", scene.step.told.entry)
        seen[anchor] += 1
        scene.anchor = anchor if seen[anchor] == 1 else f"{anchor}.{seen[anchor]}"
    return scenes


def replay_scenes(steps: list[Step], cast: Cast) -> list[Scene]:
    befores = [None, *(step.frame for step in steps)]
    scenes = [
        Scene(step, Panel(_lines(step, {}), cast.board(step.frame, before)), _marks(step))
        for step, before in zip(steps, befores, strict=False)
    ]
    return _placed(scenes)


def what_if_scenes(answer: WhatIf, cast: Cast) -> list[Scene]:
    scenes = replay_scenes([pair.real for pair in answer.pairs], cast)
    before, parting, stop = None, answer.parting, answer.stop
    for scene, pair in zip(scenes, answer.pairs, strict=True):
        scene.compared, scene.alike = not pair.is_same, not pair.reads_otherwise
        if other := pair.other:
            board = cast.board(other.frame, before, pair.real.frame)
            scene.other = Panel(_lines(other, pair.origins), board, pair.invention(answer.seed))
            before = other.frame
        scene.marks[:0] = [mark for mark, at in (("stops", stop), ("parts", parting)) if pair is at]
    return scenes
