"""One pass over the stored bytes: both chains, the pins, and the column of types."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.entries.events import EntryRecorded, PinSalted, SecretsPinned
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import pin
from edad.ledger.store.record import BODY, Record
from edad.ledger.store.rows import START, Row, Unreadable, stored_rows
from edad.ledger.store.types import versions_of
from edad.projections.trust.findings import Finding
from edad.projections.trust.tampering import ENVELOPE, Rows, diagnose, entry_of

# The end of an entry is its own header: one that replaces no other.
_OWN = re.compile(rb',"time":"[^"]+","sender":"[^"]+","data":')
_TELL_PROGRESS_EVERY = 5000


@dataclass
class Chains:
    """The whole entries before any break: how many, the last of them, and its last position."""

    entries: int = 0
    last: EntryId | None = None
    position: int = 0
    # The last row that follows from those before it, whether or not it ends an entry.
    reached: int = 0
    broken: Finding | None = None
    # Faults that leave the chains whole: the first of each kind.
    faults: dict[str, Finding] = field(default_factory=dict)
    # Of the entries that pin the secrets, and of those that were asked for.
    seals: dict[str, Seal] = field(default_factory=dict)


def check_chains(
    rows: Rows, sealed: Collection[str] = (), progress: Callable[[int], None] | None = None
) -> Chains:
    """Stops at the first break, as nothing after it can be trusted."""
    found = Chains()
    try:
        row = _follow(rows(0), found, {entry.encode() for entry in sealed}, progress)
    except Unreadable as error:
        found.broken = Finding(found.last, Message("audit.unreadable", cause=str(error)))
        return found
    if row is not None:
        found.broken, sound = diagnose(rows, found.reached, row)
        if sound < found.position:
            # What was inserted had hashes of its own, and was only shown up by what came after.
            found = Chains(broken=found.broken)
            _follow((row for row in rows(0) if row[0] <= sound), found, set(), None)
    elif not found.entries and not found.broken:
        found.broken = Finding(None, Message("audit.empty"))
    return found


def stretch_holds(file: Path, stretch: range) -> bool:
    """Whether the rows at these positions are all there, and follow from the one before them."""
    found, after = Chains(), stretch.start - 1
    try:
        rows = stored_rows(file, max(0, after - 1), stretch[-1])
        broken = _follow(rows, found, set(), None, next(rows, START) if after else START)
    except Unreadable:
        return False
    return not (broken or found.faults) and found.reached == stretch[-1]


def _follow(
    rows: Iterator[Row],
    found: Chains,
    sealed: set[bytes],
    progress: Callable[[int], None] | None,
    start: Row = START,
) -> Row | None:
    """Gives the row that breaks a chain.

    It works on bytes, and builds nothing for a sound row: this loop is all of a quick audit.
    """
    count, _, before = start
    full, table, last = before[:64], before[65:129], b""
    entries = whole = 0
    headers, pins = _stored_names(EntryRecorded), _stored_names(SecretsPinned)
    envelope_of, is_own, due = ENVELOPE.match, _OWN.match, _TELL_PROGRESS_EVERY
    try:
        for position, topic, state in rows:
            if (envelope := envelope_of(state, BODY)) is None:
                return position, topic, state
            entry, audience, name = envelope.groups()
            body = state[BODY:]
            full = sha256(full + body).hexdigest().encode()
            if audience == b"table":
                table = sha256(table + body).hexdigest().encode()
            if position != count + 1 or not state.startswith(b"%s %s " % (full, table)):
                return position, topic, state
            count = position
            if topic != name:
                _fault(found, state, Message("audit.topic-differs"))
            if name in headers and is_own(state, envelope.end()):
                entries, last, whole = entries + 1, entry, position
                if entry in sealed:
                    seal = Seal.of(EntryId(entry.decode()), table.decode())
                    found.seals[seal.entry] = seal
                if progress and position >= due:
                    progress(position)
                    due = position + _TELL_PROGRESS_EVERY
            elif name in pins:
                sealed.add(entry)
                _check_pin(found, before, state)
            before = state
        if count > whole and not found.broken:
            found.broken = Finding(entry_of(before), Message("audit.unfinished"))
        return None
    finally:
        found.entries, found.position, found.reached = entries, whole, count
        found.last = EntryId(last.decode(errors="replace")) or None


def _stored_names(event: type[Event]) -> set[bytes]:
    return {name.encode() for name in versions_of(kind_of(event))}


def _check_pin(found: Chains, salted: bytes, pinned: bytes) -> None:
    try:
        salt, recorded = (Record(0, state.decode()).event for state in (salted, pinned))
        head = salted[:64].decode()
        holds = isinstance(salt, PinSalted) and recorded == SecretsPinned(pin=pin(salt.salt, head))
    except (ValueError, Refusal):
        holds = False
    if not holds:
        _fault(found, pinned, Message("audit.pin-broken"))


def _fault(found: Chains, state: bytes, message: Message) -> None:
    found.faults.setdefault(message.key, Finding(entry_of(state), message))
