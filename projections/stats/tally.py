"""The faces that a viewer has seen, by source, roller and die."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from edad.ledger.core.faces import Source
from edad.ledger.core.names import candidates, normalise
from edad.ledger.refusal import Refusal
from edad.projections.stats.counts import Count, counts
from edad.projections.stats.judging import Sample
from edad.projections.story.log import Log
from edad.projections.view import View

# By the lowest and the highest face.
Dice = dict[tuple[int, int], Sample]


@dataclass(slots=True)
class Roller:
    """A character, or a speaker of an import who is none. The nameless one rolls for nobody."""

    who: str | None
    speaker: str
    # Most rollers of a long campaign are fallen NPCs, who are slow to load and seldom shown.
    name_of: Callable[[str], str]
    rolls: int = 0
    sources: dict[Source, Dice] = field(default_factory=dict)

    @property
    def name(self) -> str | None:
        return self.name_of(self.who) if self.who else self.speaker or None

    def add(self, count: Count) -> None:
        self.rolls += count.rolls
        if die := count.die:
            samples = self.sources.setdefault(die.source, {})
            if (kind := (die.low, die.high)) not in samples:
                samples[kind] = Sample(*kind)
            samples[kind].faces[die.face] += count.times


@dataclass
class Stats:
    """`of` names the one roller who was asked for."""

    rollers: list[Roller]
    of: str | None = None

    @property
    def rolls(self) -> int:
        return sum(roller.rolls for roller in self.rollers)

    def sources(self) -> list[Source]:
        return [s for s in get_args(Source) if any(s in roller.sources for roller in self.rollers)]

    def pooled(self, *sources: Source) -> list[Sample]:
        """Everyone's dice together, the most thrown first."""
        pools: Dice = {}
        for roller in self.rollers:
            for source in sources:
                for kind, sample in roller.sources.get(source, {}).items():
                    if kind not in pools:
                        pools[kind] = Sample(*kind)
                    faces = pools[kind].faces
                    for face, times in sample.faces.items():
                        faces[face] += times
        return sorted(pools.values(), key=lambda pool: (-pool.count, pool.high, pool.low))

    def to_json(self) -> dict[str, object]:
        by_name: dict[str, list[Roller]] = {}
        for roller in self.rollers:
            if name := roller.name:
                by_name.setdefault(name, []).append(roller)
        characters = {name: Stats(rollers)._figures() for name, rollers in by_name.items()}
        return {**self._figures(), "characters": characters}

    def _figures(self) -> dict[str, object]:
        sources = self.sources()
        return {
            "rolls": self.rolls,
            "dice": {_sides(s): dict(sorted(s.faces.items())) for s in self.pooled(*sources)},
            "sources": {
                source: {_sides(sample): sample.to_json() for sample in self.pooled(source)}
                for source in sources
            },
        }


def _sides(sample: Sample) -> str:
    """As in `20`, `F` or `8-20`."""
    return sample.name.removeprefix("d").removeprefix("1R")


def stats(view: View, name: str | None = None) -> Stats:
    rollers = _tally(view)
    if name is None:
        return Stats([roller for roller in rollers.values() if roller.rolls])
    speakers = [(r.name, r) for (by, _), r in rollers.items() if by is None and r.name]
    exact = [roller for spoken, roller in speakers if normalise(spoken) == normalise(name)]
    try:
        character = view.character(name)
    except Refusal:
        if len(fits := exact or [roller for _, roller in candidates(name, speakers)]) != 1:
            raise
        return Stats(fits, fits[0].name)
    if exact and normalise(character.name) != normalise(name):
        return Stats(exact, exact[0].name)
    key = (character.id, "")
    return Stats([rollers.get(key) or Roller(*key, partial(_name, view))], character.name)


def _tally(view: View) -> dict[tuple[str | None, str], Roller]:
    rollers: dict[tuple[str | None, str], Roller] = {}
    name_of = partial(_name, view)
    for count in counts(view):
        by, speaker = count.by, count.speaker or ""
        # In an import, one whom the viewer has never met goes by the name that the file gave.
        if by and count.speaker is not None and not view.state.find(by):
            by = None
        if (key := (by, "" if by else speaker)) not in rollers:
            rollers[key] = Roller(*key, name_of)
        rollers[key].add(count)
    return rollers


def _name(view: View, who: str) -> str:
    if character := view.state.find(who):
        return character.name
    # The entry that made this roller known was undone, and the log still has the name.
    return Log(view).namer(view.position)(who)
