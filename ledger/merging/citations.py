"""What the other copy's entries cite, and what that is called here."""

import re
from typing import Any, TypeVar

from edad.ledger.characters.events import CharacterAdded
from edad.ledger.core.command import Command
from edad.ledger.core.faces import Dice, RollKey
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import CHARACTER_ID
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.deciding import recorded_dice
from edad.ledger.entries.events import SecretShown
from edad.ledger.entries.history import Entry, decided_events, events_in
from edad.ledger.entries.ids import locate
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.ledger.story.events import SessionStarted, ThreadOpened
from edad.ledger.story.threads import CloseThread

F = TypeVar("F", bound=Frozen)
_CHARACTER = re.compile(CHARACTER_ID)
# What a command that looks back finds out again for itself.
_LOOKED_UP = ("entry", "about", "audience", "thread")


class Citations:
    """Whatever is not listed dates from before the copies parted, and is the same in both."""

    def __init__(self, other: Stream) -> None:
        self._other = other
        self.entries: dict[str, str] = {}
        self._characters: dict[str, str] = {}
        self._sessions: dict[int, int] = {}
        self._threads: dict[str, str] = {}

    def pair(self, theirs: Entry, ours: list[Record], state: State) -> None:
        """Notes what an entry became. If it made nothing here, our own namesakes stand in."""
        self.entries[theirs.id] = ours[0].entry
        own, there = ([r for r in rs if not r.replaces] for rs in (ours, theirs.records))
        # A character's id comes from its name, and a batch is numbered after ours.
        added = iter(events_in(own, CharacterAdded))
        for character in events_in(there, CharacterAdded):
            if twin := next(added, None):
                self._characters[character.who] = twin.who
            elif namesake := state.named(character.name):
                self._characters[character.who] = namesake.id
        for session in events_in(there, SessionStarted):
            if here := next(iter(events_in(own, SessionStarted)), state.session):
                self._sessions[session.number] = here.number
        for thread in events_in(there, ThreadOpened):
            # One that was left out has no number here, so closing it is refused.
            opened = events_in(own, ThreadOpened)
            self._threads[thread.number] = opened[0].number if opened else thread.text

    def command(self, entry: Entry) -> Command:
        header = entry.header
        command = self.recast(header.to_command())
        fields = vars(command)
        cited: dict[str, object] = {}
        # "The latest" was another entry there.
        typed = {"entry": fields.get("entry") or header.resolved.get("entry", [None])[0]}
        for field, text in (typed | {"about": command.about}).items():
            if text is not None:
                id = locate(self._other, text, near=entry.first)[0]
                cited[field] = self.entries.get(id, id)
        if fields.get("session") in self._sessions:
            cited["session"] = self._sessions[fields["session"]]
        if isinstance(command, CloseThread) and command.number in self._threads:
            cited["thread"] = self._threads[command.number]
        return command.model_copy(update=cited)

    def resolved(self, entry: Entry) -> dict[str, list[str]]:
        return {
            self._recast(question): [self._recast(answer) for answer in answers]
            for question, answers in entry.header.resolved.items()
            if question not in _LOOKED_UP
        }

    def dice(self, entry: Entry) -> Dice:
        """Every face of the entry, those of the outcomes that it restates included."""
        dice = recorded_dice([entry.records])
        return Dice(
            recorded={self._key(key): faces for key, faces in dice.recorded.items()},
            recorded_slots={self._key(key): faces for key, faces in dice.recorded_slots.items()},
        )

    def recast(self, value: F) -> F:
        """A command or an event, with its characters as they are known here."""
        text = value.to_json()
        recast = self._recast(text)
        return value if recast == text else value.model_validate_json(recast)

    def same_outcome(self, theirs: list[Record], ours: list[Record]) -> bool:
        def plain(records: list[Record]) -> list[object]:
            # What a reveal shows is compared in its own entry.
            events = (e for e in decided_events(records) if not isinstance(e[1], SecretShown))
            return [[audience, type(event), event.to_data()] for audience, event in events]

        return self._alike(plain(theirs), plain(ours))

    def _alike(self, theirs: Any, ours: Any) -> bool:
        if isinstance(theirs, dict) and isinstance(ours, dict):
            return self._alike([*map(list, theirs.items())], [*map(list, ours.items())])
        if isinstance(theirs, list) and isinstance(ours, list):
            return len(theirs) == len(ours) and all(map(self._alike, theirs, ours))
        if isinstance(theirs, str):
            return ours in (
                self._recast(theirs),
                self.entries.get(theirs, theirs),
                self._threads.get(theirs, theirs),
            )
        return bool(theirs == ours)

    def _key(self, key: RollKey) -> RollKey:
        declared = self.entries.get(key.declared, key.declared)
        return RollKey(declared, key.by and self._recast(key.by), key.purpose)

    def _recast(self, text: str) -> str:
        return _CHARACTER.sub(lambda found: self._characters.get(found[0], found[0]), text)
