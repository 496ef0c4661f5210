"""Rules out the entries whose narration cannot hold some words, without telling them.

A word of a narration comes whole from one place: a string of the entry, a character's name, or
a text of the catalogue. Each of those leaves a clue among the entry's stored words.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path

from sqlalchemy import func, or_, select

from edad import ledger, projections
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages.catalogue import all_files
from edad.ledger.store.record import Record
from edad.projections.narration.clues import ANY_KIND, clues_to
from edad.projections.story.revealed import Revealed
from edad.projections.tables import schema
from edad.projections.tables.queries import seen
from edad.projections.tables.words import REVEALABLE, spaced, words_in
from edad.projections.view import View

# The records after one position, up to another.
Stretch = tuple[int, int]
# A word that has more is too common for looking them all up to pay.
_MOST_CLUES = 200
# Dice are named d6, dF and 1R2-5, and an imported time ends with UTC.
_WRITTEN_IN_CODE = "df r utc"
_LETTERS = re.compile(r"[^\W\d]+")
_BLANK_NAME = re.compile(r"\{\w+")


class Narrowing:
    """Which entries may read as `text`. With no word to go by, as for a number, any may."""

    def __init__(self, view: View, revealed: Revealed, language: str, text: str) -> None:
        self._view = view
        self._revealed = revealed
        words = set(_LETTERS.findall(spaced(text)))
        # For each word, what an entry holds one of.
        self._clues = [clues for word in words if (clues := self._clues_to(word, language))]

    def stretches(self, after: int, upto: int) -> list[Stretch]:
        """The parts of a stretch that are worth reading, oldest first."""
        if not self._clues:
            return [(after, upto)]
        return _joined(
            (max(start, after), min(stop, upto)) for start, stop in self._where(self._fits)
        )

    def admits(self, records: list[Record]) -> bool:
        """Whether to tell an entry. An undo and a revealed blow are told from other records too."""
        return (
            not self._clues
            or self._fits("".join(words_in(records)))
            or any(record.kind == "entry.undone" for record in records)
            or self._revealed.opens(records)
        )

    def _fits(self, held: str) -> bool:
        return all(any(clue in held for clue in clues) for clues in self._clues)

    def _clues_to(self, word: str, language: str) -> set[str] | None:
        """None if any entry may read as this word, or as a longer one that holds it."""
        system = self._view.system
        keys = (key for key, text in _catalogue(system.id, language).items() if word in text)
        clues = {spaced(clue) for key in keys for clue in clues_to(key, system)}
        if word in _WRITTEN_IN_CODE or spaced(f"told.{ANY_KIND}") in clues:
            return None
        clues |= {word, *map(spaced, self._named_with(word))}
        return clues if len(clues) <= _MOST_CLUES else None

    def _named_with(self, word: str) -> set[str]:
        """The characters who have had it in their name."""
        view, names = self._view, schema.names
        query = select(names.c.who, names.c.name).where(seen(view, names)).distinct()
        # A name is among the words of the block that gives it, and most NPCs' are elsewhere.
        if len(places := self._where(lambda held: word in held)) <= _MOST_CLUES:
            query = query.where(or_(*(names.c.position.between(*place) for place in places)))
        return {who for who, name in view.tables.rows(query) if word in spaced(name)}

    def _where(self, fits: Callable[[str], bool]) -> list[Stretch]:
        """The blocks whose words fit, then the last, which has no rows until it is whole."""
        found = [block for block, held in self._blocks.items() if fits(held)]
        return [*sorted(found), (self._indexed, self._view.position)]

    @cached_property
    def _blocks(self) -> dict[Stretch, str]:
        view, words = self._view, schema.words
        told = seen(view, words)
        if self._revealed.opens_any():
            told |= (words.c.audience == REVEALABLE) & (words.c.position <= view.position)
        blocks: defaultdict[Stretch, str] = defaultdict(str)
        query = select(words.c.start, words.c.position, words.c.words).where(told)
        for start, stop, held in view.tables.rows(query):
            blocks[start - 1, stop] += held
        return blocks

    @cached_property
    def _indexed(self) -> int:
        view, position = self._view, schema.words.c.position
        query = select(func.max(position)).where(position <= view.position)
        return view.tables.rows(query)[0][0] or 0


@cache
def _catalogue(system: str, language: str) -> dict[str, str]:
    """The words of each text that a narration could say."""

    def is_sayable(file: Path) -> bool:
        subject = file.name.partition(".")[0]
        is_below_cli = str(file).startswith((*ledger.__path__, *projections.__path__))
        return is_below_cli and (subject == system or subject not in SYSTEMS)

    return {
        key: spaced(_BLANK_NAME.sub(" ", texts[language]))
        for file in all_files(is_sayable).values()
        for key, texts in file.items()
        if language in texts
    }


def _joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for start, stop in stretches:
        if start < stop:
            follows = joined and joined[-1][1] == start
            joined.append((joined.pop()[0] if follows else start, stop))
    return joined
