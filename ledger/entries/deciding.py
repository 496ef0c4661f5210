"""The one path from a command to its events, for a new entry and for one decided again."""

from collections.abc import Container, Iterable
from contextlib import suppress
from itertools import chain

from edad.ledger.core.audience import GM, Audience, widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.event import Event
from edad.ledger.core.faces import Dice
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CharacterId, clean_text
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import FacesTyped, Rolled, with_whole_rolls
from edad.ledger.entries.events import BOOKKEEPING, EntryRecorded, ReasonGiven, RulingMade
from edad.ledger.entries.history import Entry, decided_events
from edad.ledger.health.wounds import settle
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record, cited_in
from edad.ledger.store.snapshots import copy_state
from edad.ledger.story.naming import NpcsNamed
from edad.ledger.version import VERSION

_OF_FACES = (kind_of(Rolled), kind_of(FacesTyped))
# What an entry holds beside the events of its decision.
_ADDED = BOOKKEEPING | {kind_of(event) for event in (NpcsNamed, ReasonGiven, RulingMade)}


def decide(d: Decision) -> Decision:
    """Fills a decision, and moves its state on. After a refusal that state is of no use."""
    command = d.command
    if command.force is not None:
        clean_text(command.force)
    command.decide(d)
    settle(d)
    return d


def remarks(command: Command, audience: Audience) -> list[tuple[Audience, Event]]:
    """The reason and the ruling, which go to those who see the entry."""
    found: list[tuple[Audience, Event]] = []
    if command.reason is not None and not command.states_reason:
        found.append((audience, ReasonGiven(reason=clean_text(command.reason))))
    if command.force is not None:
        found.append((audience, RulingMade(reason=clean_text(command.force))))
    return found


def introductions(
    state: State, cited: Iterable[tuple[Audience, list[CharacterId]]]
) -> list[tuple[Audience, Event]]:
    """Names the NPCs that an entry shows to players, who cannot see them being created.

    It is done at each mention outside a fight, so that no entry leans on an earlier one for it.
    """
    fighters = state.open_fight.fighters if state.open_fight else {}
    names: dict[Audience, dict[CharacterId, str]] = {}
    for audience, ids in cited:
        for id in ids:
            if id not in fighters and (character := state.find(id)) and character.role != "pc":
                names.setdefault(audience, {})[id] = character.name
    return [(audience, NpcsNamed(names=names[audience])) for audience in sorted(names)]


def outcome_of(d: Decision, audience: Audience | None = None) -> list[tuple[Audience, Event]]:
    """All the events of a decision, but for its header."""
    audience = audience or widest(audience for audience, _ in d.events)
    cited = ((shown, cited_in(event.to_json())) for shown, event in d.events if shown != GM)
    return [*introductions(d.state, cited), *d.events, *remarks(d.command, audience)]


def is_as_recorded(again: Decision, entry: Entry) -> bool:
    records = entry.outcome
    # The same events cite the same characters, and those on record are already written out.
    cited = [(r.audience, r.cited) for r in records if r.audience != GM and r.kind not in _ADDED]
    remarked = remarks(again.command, entry.audience)
    outcome = [*introductions(again.state, cited), *again.events, *remarked]
    recorded = decided_events(records)
    return outcome == recorded or with_whole_rolls(outcome) == with_whole_rolls(recorded)


def header_of(d: Decision) -> EntryRecorded:
    return EntryRecorded(
        command=d.command.stored_as,
        arguments=d.command.to_data(),
        resolved=d.resolved,
        overruled=tuple(d.overruled),
        request=d.request,
        version=VERSION,
    )


def recorded_dice(outcomes: list[list[Record]]) -> Dice:
    """The dice of an entry. A later outcome overrides an earlier, whose other faces still count."""
    dice = Dice()
    for record in chain.from_iterable(outcomes):
        if record.kind not in _OF_FACES:
            continue
        if isinstance(event := record.event, Rolled):
            dice.recorded[event.key] = [(die.face, die.source) for die in event.dice]
        elif isinstance(event, FacesTyped):
            dice.recorded_slots |= {slot.key: slot.faces for slot in event.slots}
    return dice


class Redecision(Decision):
    """A stored entry, which stands though it breaks a game rule that a later release brought."""

    # The keys of the rules that it may break, or None for any, and of those that it did.
    excused: Container[str] | None = ()
    broken: tuple[str, ...] = ()

    def require(self, holds: object, key: str, /, **values: object) -> None:
        if holds or self.command.force or not (self.excused is None or key in self.excused):
            super().require(holds, key, **values)
        else:
            self.broken += (key,)


def decide_again(
    state: State,
    entry: Entry,
    dice: Dice | None = None,
    command: Command | None = None,
    *,
    excused: Container[str] | None = (),
) -> Redecision:
    """Decides a stored entry on a state, with its recorded command and dice unless told."""
    header = entry.header
    again = Redecision(
        state,
        command or header.to_command(),
        dice or recorded_dice(entry.outcomes),
        entry=entry.id,
        request=header.request,
        sender=entry.records[0].sender,
        resolved=header.resolved,
    )
    again.excused = excused
    decide(again)
    return again


def decide_amended(
    state: State, entry: Entry, dice: Dice, command: Command | None = None
) -> Redecision:
    """With other dice or words. Only the rules that it kept as recorded can refuse it."""
    broken: tuple[str, ...] = ()
    with suppress(Refusal):
        broken = decide_again(copy_state(state), entry, excused=None).broken
    return decide_again(state, entry, dice, command, excused=broken)
