"""Seals: one line that players keep, which fixes the record up to an entry."""

import re
from typing import NamedTuple, Self

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import EntryId
from edad.ledger.entries.events import RecordSealed
from edad.ledger.refusal import Refusal

# 128 bits of the table chain's head.
_DIGITS = 32
_GROUP = 8
# It is pasted from a chat, with whatever stood around it and whatever became of its dashes.
_APART = r"[\s\-\u2010-\u2015]"
_PASTED = re.compile(
    rf"(?<![0-9a-z])([0-9]{{1,12}}){_APART}+((?:[0-9a-f]{{8}}{_APART}*){{3}}[0-9a-f]{{8}})(?!\w)"
)
# Two unrelated hashes agree on this many digits less than once in a million million.
_NEARLY_ALL = 24


class MakeSeal(Command):
    stored_as = "seal.make.v1"
    undoable = False
    seals = True

    def decide(self, d: Decision) -> None:
        d.emit(RecordSealed())


class Seal(NamedTuple):
    """An entry of the table, and how the table chain's head begins after it."""

    entry: EntryId
    head: str

    @classmethod
    def of(cls, entry: EntryId, table_hash: str) -> Self:
        return cls(entry, table_hash[:_DIGITS])

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := _PASTED.search(text.lower())):
            raise Refusal("audit.not-a-seal", text=text[:200])
        return cls(EntryId(str(int(found[1]))), re.sub(_APART, "", found[2]))

    def resembles(self, other: "Seal") -> bool:
        """Whether one is the other, badly copied: a changed record changes nearly every digit."""
        return sum(a == b for a, b in zip(self.head, other.head, strict=True)) >= _NEARLY_ALL

    def __str__(self) -> str:
        groups = (self.head[at : at + _GROUP] for at in range(0, _DIGITS, _GROUP))
        return "-".join([self.entry, *groups])
