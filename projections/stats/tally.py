"""The faces that a viewer has seen, by source, roller and die."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import attrgetter, itemgetter
from typing import NamedTuple, get_args

from edad.ledger.core.faces import Source
from edad.ledger.core.names import candidates, normalise
from edad.ledger.refusal import Refusal
from edad.projections.stats.counts import counts
from edad.projections.stats.judging import Sample
from edad.projections.story.log import Log
from edad.projections.tables.dice import Face
from edad.projections.view import View


@dataclass(slots=True)
class Roller:
    """A character, or a speaker of an import who is none. The nameless one rolls for nobody."""

    who: str | None
    speaker: str
    # Most rollers of a long campaign are fallen NPCs, who are slow to load and seldom shown.
    name_of: Callable[[str], str]
    rolls: int = 0
    faces: defaultdict[Face, int] = field(default_factory=partial(defaultdict, int))

    @property
    def name(self) -> str | None:
        return self.name_of(self.who) if self.who else self.speaker or None


class Thrown(NamedTuple):
    """How many dice of one kind a roller threw."""

    roller: Roller
    source: Source
    low: int
    high: int
    times: int

    def sample(self) -> Sample:
        return _samples(self.roller.faces, self.source)[self.low, self.high]


def _samples(faces: Mapping[Face, int], *sources: Source) -> dict[tuple[int, int], Sample]:
    samples: dict[tuple[int, int], Sample] = {}
    for (source, low, high, face), times in faces.items():
        if source in sources:
            samples.setdefault((low, high), Sample(low, high)).faces[face] += times
    return samples


@dataclass
class Stats:
    """`of` names the one roller who was asked for."""

    rollers: list[Roller]
    of: str | None = None

    @property
    def rolls(self) -> int:
        return sum(roller.rolls for roller in self.rollers)

    def sources(self) -> list[Source]:
        used = {face.source for face in self._faces}
        return [source for source in get_args(Source) if source in used]

    def pooled(self, *sources: Source) -> list[Sample]:
        """Everyone's dice together, the most thrown first."""
        pools = _samples(self._faces, *sources).values()
        return sorted(pools, key=lambda pool: (-pool.count, pool.high, pool.low))

    def thrown(self, source: Source) -> Iterator[Thrown]:
        """The busiest roller first, and each one's most thrown die."""
        for roller in sorted(self.rollers, key=attrgetter("rolls"), reverse=True):
            kinds: dict[tuple[int, int], int] = {}
            for (own, low, high, _), times in roller.faces.items():
                if own == source:
                    kinds[low, high] = kinds.get((low, high), 0) + times
            for (low, high), times in sorted(kinds.items(), key=itemgetter(1), reverse=True):
                yield Thrown(roller, source, low, high, times)

    @cached_property
    def _faces(self) -> dict[Face, int]:
        pool: defaultdict[Face, int] = defaultdict(int)
        for roller in self.rollers:
            for face, times in roller.faces.items():
                pool[face] += times
        return pool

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
    for by, dice, times, rolls, speaker in counts(view):
        # In an import, one whom the viewer has never met goes by the name that the file gave.
        if by and speaker is not None and not view.state.find(by):
            by = None
        if (roller := rollers.get(key := (by, "" if by else speaker or ""))) is None:
            roller = rollers[key] = Roller(*key, name_of)
        roller.rolls += rolls
        for face in dice:
            roller.faces[face] += times
    return rollers


def _name(view: View, who: str) -> str:
    if character := view.state.find(who):
        return character.name
    # The entry that made this roller known was undone, and the log still has the name.
    return Log(view).namer(view.position)(who)
