"""One stored event: the heads of both chains after it, then its body."""

import json
import re
import sys
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from edad.ledger.core.audience import TABLE, Audience
from edad.ledger.core.event import Event
from edad.ledger.core.names import CHARACTER_ID, CharacterId, EntryId
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.types import changes_state, decoder, is_latest

# The keys of a body have a fixed order, so the envelope is read without parsing the data.
_ENVELOPE = re.compile(
    r'\{"entry":"([0-9][^"\n]*)","audience":"([^"]+)","type":"([^"]+)","time":"([^"]+)",'
    r'"sender":"([^"]+)"(?:,"replaces":"([0-9][^"\n]*)")?,"data":'
)
_KEYS = ("entry", "audience", "type", "time", "sender", "replaces")
_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_CITED = re.compile(f'"({CHARACTER_ID})"')
# Where the body starts, after the two hashes and their spaces.
BODY = 130


def cited_in(data: str) -> list[CharacterId]:
    """The characters that an event cites, whatever its type."""
    return _CITED.findall(data)


def write_body(
    *,
    entry: EntryId,
    audience: Audience,
    event: Event,
    time: str,
    sender: Audience,
    replaces: EntryId | None,
) -> str:
    envelope = _envelope(entry, audience, event.stored_as, time, sender, replaces)
    # The envelope is read back by pattern, so it may hold no escape and no empty value.
    if "\\" in envelope or not _ENVELOPE.fullmatch(envelope):
        raise ValueError(f"not a storable envelope: {envelope}")
    return envelope + event.to_json() + "}"


def _envelope(*values: str | None) -> str:
    """A body up to its data."""
    fields = {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}
    return _dump(fields).removesuffix("}") + ',"data":'


@lru_cache(maxsize=1024)
def _with_kind(type: str) -> tuple[str, str]:
    """Records share these strings, which are then quick to look up and to compare."""
    return type, sys.intern(type.rpartition(".")[0])


class Record:
    """`replaces` names the entry whose outcome this event is part of, when that is not its own.
    `place` is the entry in whose place it folds, either way.

    `type` and `data` are as stored, in whatever version. Readers use `kind` and `event`.
    """

    __slots__ = (
        "_data",
        "_event",
        "audience",
        "entry",
        "kind",
        "place",
        "position",
        "replaces",
        "sender",
        "stored",
        "time",
        "type",
    )
    entry: EntryId
    audience: Audience
    type: str
    kind: str
    time: str
    sender: Audience
    replaces: EntryId | None
    place: EntryId

    def __init__(self, position: int, stored: str) -> None:
        found = _ENVELOPE.match(stored, BODY)
        if found is None:
            raise Refusal("store.damaged", position=position)
        self.position = position
        self.stored = stored
        envelope: tuple[Any, ...] = found.groups()
        self.entry, self.audience, type, self.time, self.sender, self.replaces = envelope
        self.type, self.kind = _with_kind(type)
        self.place = self.replaces or self.entry
        self._data = found.end()
        self._event: Event | None = None

    @classmethod
    def following(cls, last: "Record | None", body: str) -> "Record":
        """The record that chains a body to the one before."""
        full, table = (last.full_hash, last.table_hash) if last else (ORIGIN, ORIGIN)
        envelope = _ENVELOPE.match(body)
        if envelope and envelope[2] == TABLE:
            table = link(table, body)
        return cls(last.position + 1 if last else 1, f"{link(full, body)} {table} {body}")

    @property
    def full_hash(self) -> str:
        return self.stored[:64]

    @property
    def table_hash(self) -> str:
        return self.stored[65:129]

    @property
    def body(self) -> str:
        return self.stored[BODY:]

    def to_json(self) -> str:
        """The body, and valid JSON even where the first release stored a sender unescaped."""
        values = self.entry, self.audience, self.type, self.time, self.sender, self.replaces
        return _envelope(*values) + self.stored[self._data :]

    @property
    def data(self) -> str:
        return self.stored[self._data : -1]

    @property
    def changes_state(self) -> bool:
        return changes_state(self.type)

    @property
    def cited(self) -> list[CharacterId]:
        return cited_in(self.data if is_latest(self.type) else self.event.to_json())

    @property
    def event(self) -> Event:
        if self._event is None:
            try:
                self._event = decoder(self.type)(self.stored[self._data : -1])
            except ValidationError:
                raise Refusal("store.damaged", position=self.position) from None
        return self._event

    def holding(self, event: Event) -> "Record":
        """Spares the decoding of an event that was just written."""
        self._event = event
        return self
