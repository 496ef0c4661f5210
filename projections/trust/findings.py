from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from edad.ledger.core.names import EntryId
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message


@dataclass(frozen=True)
class Finding:
    """Something to say of an entry, or of no entry in particular."""

    entry: EntryId | None
    message: Message

    def to_json(self) -> dict[str, object]:
        return {"entry": self.entry, "message": self.message}


def broken_seals(kept: Iterable[Seal], found: Mapping[str, Seal], last: str) -> Iterator[Finding]:
    """Holds the seals that players kept against those of a record that ends at `last`."""
    for seal in kept:
        if seal.entry not in found:
            yield Finding(seal.entry, Message("audit.seal-beyond", entry=seal.entry, last=last))
        elif (own := found[seal.entry]) != seal:
            key = "audit.seal-miscopied" if own.resembles(seal) else "audit.seal-broken"
            yield Finding(seal.entry, Message(key, entry=seal.entry, found=str(own)))
