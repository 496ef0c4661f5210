"""Strikes an entry out, and brings back any outcome that it had superseded."""

from dataclasses import replace

from edad.ledger.core.event import Event
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.deciding import decide_again, is_as_recorded
from edad.ledger.entries.events import (
    EntryUndone,
)
from edad.ledger.entries.history import Entry, History, decided_events
from edad.ledger.entries.revision import Change, Revising, Revision
from edad.ledger.refusal import Refusal


def _latest(history: History) -> Entry:
    for entry in history.standing():
        if not entry.is_undo:
            return entry
    raise Refusal("entry.nothing-to-undo")


class Undo(Revising):
    stored_as = "entry.undo.v1"
    undoable = False
    entry: str | None = None

    def revise(self, revision: Revision) -> None:
        history = revision.history
        target = _latest(history) if self.entry is None else history.entry(self.entry)
        revision.d.resolve("entry", lambda: [target.id])
        target.check_stands()
        if not target.header.to_command().undoable:
            raise Refusal("entry.not-undoable", entry=target.id)
        if reroll := next((e for e in reversed(target.restated_by) if e.reroll), None):
            raise Refusal("entry.restated-since", entry=target.id, later=reroll.id)
        revision.add(EntryUndone(target=target.id, imported=target.imported), target.audience)
        if target.imported:
            return
        changes: dict[str, Change] = {target.id: lambda state, entry: []}
        for restated in map(history.entry, target.targets):
            if restated.restated_by[-1].id != target.id:
                later = restated.restated_by[-1].id
                raise Refusal("entry.restated-since", entry=target.id, later=later)
            if not restated.undone_by:
                changes[restated.id] = _restoring(target, revision)
        revision.rewrite(changes, target)


def _restoring(undone: Entry, revision: Revision) -> Change:
    """Brings back the outcome that a reroll or a correction had superseded."""
    corrections = [e for e in revision.history.after(undone) if e.is_undo or e.targets]

    def restore(state: State, entry: Entry) -> list[Event]:
        earlier = replace(entry, restated_by=entry.restated_by[:-1])
        # That outcome was decided on a past which another correction may have changed since.
        if corrections and not is_as_recorded(decide_again(state, earlier), earlier):
            raise Refusal("entry.past-changed", entry=undone.id, later=corrections[0].id)
        return [event for _, event in decided_events(earlier.outcome)]

    return restore
