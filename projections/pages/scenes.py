"""The steps of a replay as a page shows them, alone or beside those of a what-if."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from edad.ledger.dice.events import Die, Roll, Term
from edad.ledger.dice.expression import fixed_dice
from edad.ledger.dice.notation import parse
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import Message, render
from edad.projections.fights.replay import Step
from edad.projections.narration.gm_part import GmPart, has_hidden_terms
from edad.projections.pages.boards import Board, Cast
from edad.projections.story.log import LogEntry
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
    # The term that it stands for, as the second die of an exploding roll does.
    term: Term | None = None

    @property
    def name(self) -> str:
        return "" if self.die.veiled else die_name(self.die.low, self.die.high)


class Sentence(NamedTuple):
    """One that tells a roll is also drawn, with its dice."""

    text: object
    roll: Roll | None = None
    tiles: tuple[Tile, ...] = ()
    # In a what-if: whether it is in both fights, in an entry where others are not.
    shared: bool = False
    gm_part: GmPart | None = None

    @property
    def faces(self) -> list[Tile]:
        """The dice of the expression itself."""
        return [tile for tile in self.tiles if not tile.term]

    @property
    def terms(self) -> list[Term]:
        """Those that no die stands for."""
        terms = self.roll.sum.terms if self.roll and self.roll.sum else ()
        return list(terms[len(self.tiles) - len(self.faces) :])

    @property
    def hides_terms(self) -> bool:
        return self.roll is not None and has_hidden_terms(self.roll)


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
    fates: list[Message]
    other: Panel | None = None
    compared: bool = False
    # Whether the two columns have the same words, and differ only in where everyone stands.
    alike: bool = False
    # An undone entry or its undo, which a reader sees only on asking.
    slip: bool = False
    anchor: str = field(init=False)
    round: int = field(init=False)


def _texts(step: Step) -> set[str]:
    return {render(part, "en") for line in step.told.lines for part in line.parts}


def _terms_of_dice(roll: Roll) -> dict[int, Term]:
    """By ordinal. A die that a rule adds after the expression's own counts as the first term."""
    if not (roll.sum and roll.sum.terms and len(roll.dice) == 2):
        return {}
    first, second = roll.dice
    is_added = len(fixed_dice(parse(roll.sum.expression))) == 1 and roll.sum.value == first.face
    term = roll.sum.terms[0]
    return {1: term} if is_added and second.kept and abs(term.amount) == second.face else {}


def sentences_of(
    told: LogEntry, origins: Origins, common: Container[str] = ()
) -> list[list[Sentence]]:
    """Line by line. `common` holds, in English, what another fight says too."""
    rolls = iter(told.narrator.rolls)

    def sentence(text: object) -> Sentence:
        shared = bool(common) and render(text, "en") in common
        tells_roll = isinstance(text, Message) and text.key.startswith("told.roll.")
        if not tells_roll or (roll := next(rolls, None)) is None:
            return Sentence(text, shared=shared)
        terms = _terms_of_dice(roll)
        tiles = (
            Tile(die, origins.get((roll.key, ordinal), die.source), terms.get(ordinal))
            for ordinal, die in enumerate(roll.dice)
        )
        return Sentence(text, roll, tuple(tiles), shared, told.narrator.gm_part(roll))

    return [[sentence(part) for part in line.parts] for line in told.lines]


def _marks(step: Step) -> list[str]:
    narrator = step.told.narrator
    marks = [mark for mark, kinds in _MARKED_BY.items() if any(map(narrator.all_of, kinds))]
    if "reroll" in marks:
        marks.remove("correction")
    return ["undone", *marks] if step.told.undone else marks


def _mark_slips(scenes: list[Scene]) -> None:
    """An entry that was undone after more play stays in sight, as the figures between count it."""
    waiting: dict[str, Scene] = {}
    for scene in scenes:
        told = scene.step.told
        targets = [event.target for event in told.narrator.all_of("entry.undone")]
        if told.undone:
            waiting[told.entry] = scene
        elif targets and targets[0] in waiting:
            scene.slip = waiting[targets[0]].slip = True
        else:
            waiting.clear()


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


def _panel(
    cast: Cast, step: Step, before: Step | None, beside: Step | None, origins: Origins
) -> Panel:
    """`beside` is the same entry in the other of two fights."""
    board = cast.board(
        step.frame, before.frame if before else None, beside.frame if beside else None
    )
    common = _texts(beside) if beside and _texts(beside) != _texts(step) else set()
    return Panel(sentences_of(step.told, origins, common), board)


def replay_scenes(steps: list[Step], cast: Cast) -> list[Scene]:
    scenes = [
        Scene(step, _panel(cast, step, before, None, {}), _marks(step), step.told.marks())
        for before, step in zip([None, *steps], steps, strict=False)
    ]
    _mark_slips(scenes)
    return _placed(scenes)


def what_if_scenes(answer: WhatIf, cast: Cast) -> list[Scene]:
    scenes, turns = [], {"stops": answer.stop, "parts": answer.parting}
    for before, pair in zip([answer.pairs[0], *answer.pairs], answer.pairs, strict=False):
        real, other, compared = pair.real, pair.other, not pair.is_same
        scene = Scene(
            real,
            _panel(cast, real, before.real, other if compared else None, {}),
            [*(mark for mark, at in turns.items() if pair is at), *_marks(real)],
            pair.fates(),
            compared=compared,
            alike=not pair.reads_otherwise,
        )
        if other:
            panel = _panel(cast, other, before.other, real, pair.origins)
            scene.other = replace(panel, remark=pair.invention(answer.seed))
        scenes.append(scene)
    return _placed(scenes)
