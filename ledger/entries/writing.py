"""Turns a command into the records of a new entry, staged on the stream."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from edad.ledger.core.audience import GM, TABLE, Audience, narrower, widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.event import Event
from edad.ledger.core.faces import Chance, Dice, read_faces
from edad.ledger.core.names import EntryId
from edad.ledger.core.options import MISSING_DICE
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.deciding import decide, header_of, outcome_of
from edad.ledger.entries.events import EntryAmended, PinSalted, SecretsPinned
from edad.ledger.entries.ids import Numbering, audience_of, locate
from edad.ledger.entries.revision import Revising, Revision
from edad.ledger.entries.timeline import Timeline
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import pin
from edad.ledger.store.record import Record, write_body


def utc_now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


@dataclass
class Receipt:
    """An entry as the GM sees it. `before` is the state that a correction has replaced."""

    entry: EntryId
    records: list[Record]
    warnings: list[Message]
    state: State
    before: State | None = None
    # The request had been recorded already, and nothing was added.
    repeated: bool = False
    # Which dice a correction's faces went to.
    placing: Sequence[Message] = ()


class Writer:
    def __init__(self, timeline: Timeline, numbering: Numbering, now: str) -> None:
        self._timeline = timeline
        self._stream = timeline.stream
        self._numbering = numbering
        self._now = now

    def write(
        self,
        state: State,
        command: Command,
        sender: Audience,
        request: str,
        chance: Chance,
        attached: Callable[[], Iterable[tuple[Audience, Event]]] | None,
    ) -> Receipt:
        if not state.system and not command.founds:
            raise Refusal("story.not-founded")
        dice = Dice(chance=chance, asking=MISSING_DICE.value(state) == "ask")
        d = Decision(
            state, command, dice, entry=self._numbering.peek(), request=request, sender=sender
        )
        dice.queue = read_faces(command.dice, lambda name: d.character(name).id)
        return self.record(d, attached)

    def record(
        self, d: Decision, attached: Callable[[], Iterable[tuple[Audience, Event]]] | None
    ) -> Receipt:
        """Decides, and stages the entry. `attached` streams events that change no state."""
        state, command, dice, sender = d.state, d.command, d.dice, d.sender
        about = locate(self._stream, command.about)[0] if command.about is not None else None
        revised: list[tuple[Audience, Event, EntryId | None]] = []
        if isinstance(command, Revising):
            command.revise(revision := Revision(self._timeline, d))
            revised = revision.events
        decide(d)
        if dice.queue:
            d.warn("dice.unused", faces=[face for _, face in dice.queue])

        audience = widest([*(a for a, _, _ in revised), *(a for a, _ in d.events)])
        events = [*revised, *((a, event, None) for a, event in outcome_of(d, audience))]
        for target in dict.fromkeys([*d.resolved.get("about", ()), *filter(None, [about])]):
            link = EntryAmended(target=EntryId(target))
            events.append((narrower(audience, audience_of(target)), link, None))

        entry = self._numbering.take(audience)

        def stage(audience: Audience, event: Event, replaces: EntryId | None = None) -> Record:
            body = write_body(
                entry=entry,
                audience=audience,
                event=event,
                time=self._now,
                sender=sender,
                replaces=replaces,
            )
            return self._stream.stage(body)

        records = [stage(*parts) for parts in events]
        for seen_by, event in attached() if attached else ():
            stage(seen_by, event)
        if command.seals:
            records.append(stage(GM, PinSalted(salt=(salt := os.urandom(16).hex()))))
            records.append(stage(TABLE, SecretsPinned(pin=pin(salt, records[-1].full_hash))))
        records.append(stage(GM, header_of(d)))
        # The receipt has its own records: those that wait in a long script stay small.
        held = [event for _, event, _ in events]
        copies = [
            Record(r.position, r.stored).holding(e) for r, e in zip(records, held, strict=False)
        ]
        before = state if d.state is not state else None
        written = [*copies, *records[len(copies) :]]
        return Receipt(entry, written, d.warnings, d.state, before, placing=dice.placing())
