"""What a what-if supposes, and which roll it means."""

import re
from dataclasses import dataclass

from edad.ledger.core import lookup
from edad.ledger.core.faces import RollKey
from edad.ledger.core.names import EntryId
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System
from edad.ledger.dice.events import Roll, rolls_in
from edad.ledger.entries.history import Entry
from edad.ledger.messages import Joined, Message, first_few
from edad.ledger.refusal import Refusal
from edad.projections.narration.rolls import what_for
from edad.projections.story.chapters import Chapter
from edad.projections.view import View

_TYPED = re.compile(
    r"\s*(?P<entry>[^:]+):(?P<who>.+)=\s*"
    r"(?:(?P<bonus>[+\-−]\s*[0-9]+)|(?P<faces>[0-9]+(?:\s*,\s*[0-9]+)*))\s*"
)
_MOST_LISTED = 12


@dataclass
class Supposition:
    """Other faces or a bonus, for one roll.

    `roll` is the real one, made in `place`. With none, `purpose` names a roll that only the other
    fight may come to, such as the damage of a blow that really missed.
    """

    cited: str
    who: str
    name: str
    faces: tuple[int, ...]
    bonus: int
    # The entries that may declare or hold the roll.
    entries: set[EntryId]
    purpose: str | None
    roll: Roll | None = None
    place: str | None = None
    # The roll as the other fight made it.
    made: Roll | None = None

    def fits(self, key: RollKey, entry: EntryId, system: System) -> bool:
        if key.by != self.who or not {entry, key.declared} & self.entries:
            return False
        return self.purpose is None or system.words.names_purpose(self.purpose, key.purpose)

    def question(self, system: System) -> Message:
        roll = self.roll or self.made
        what = what_for(roll, system) if roll else self.purpose
        values = {"who": self.name, "what": what, "entry": self.place or self.cited}
        if not self.faces:
            return Message("whatif.bonus", bonus=self.bonus, **values)
        if self.roll is None:
            return Message("whatif.new-face", faces=self.faces, **values)
        was = [die.face for die in self.roll.dice[: len(self.faces)]]
        return Message("whatif.face", faces=self.faces, was=was, **values)


def cited_entry(text: str) -> str:
    return _parts(text)["entry"]


def _parts(text: str) -> re.Match[str]:
    if (found := _TYPED.fullmatch(text)) is None:
        raise Refusal("whatif.not-understood", text=text)
    return found


class Rolls:
    """The rolls of a fight that a viewer may see, as they stand."""

    def __init__(self, view: View, fight: Chapter, entries: list[Entry]) -> None:
        self._view = view
        self._fight = fight
        self._entries = {entry.id: entry for entry in entries}
        self._state = view.state_at(fight.upto)
        self._rolls = [
            (entry.id, roll)
            for entry in entries
            if not entry.undone_by
            for roll in rolls_in(
                (r.audience, r.event) for r in entry.outcome if view.sees(r.audience)
            )
        ]

    def read(self, text: str) -> Supposition:
        """Reads `ENTRY:NAME[.PURPOSE]=FACE` or `=+BONUS`."""
        typed = _parts(text)
        cited = self._view.locate(typed["entry"], near=self._fight.upto)[0]
        who, name, purpose = _roller(self._state, typed["who"].strip())
        faces = typed["faces"].split(",") if typed["faces"] else []
        supposed = Supposition(
            cited,
            who,
            name,
            faces=tuple(whole(face, "--what-if") for face in faces),
            bonus=whole("".join((typed["bonus"] or "0").split()), "--what-if"),
            entries=self._meant_by(cited),
            purpose=purpose,
        )
        system = self._view.system
        fitting = [(e, roll) for e, roll in self._rolls if supposed.fits(roll.key, e, system)]
        if fitting:
            # A roll for success comes before any other, and a blow before a parry.
            supposed.place, supposed.roll = max(
                fitting, key=lambda found: (found[1].for_success, found[1].purpose == "hit")
            )
        elif purpose is None:
            raise self.missing(supposed)
        return supposed

    def missing(self, supposed: Supposition) -> Refusal:
        own = [
            Joined([entry, what_for(roll, self._view.system)])
            for entry, roll in self._rolls
            if roll.by == supposed.who
        ]
        if not own:
            return Refusal("whatif.never-rolls", name=supposed.name)
        listed = first_few(own, _MOST_LISTED)
        return Refusal("whatif.no-roll", name=supposed.name, entry=supposed.cited, rolls=listed)

    def _meant_by(self, cited: str) -> set[EntryId]:
        """A roll can be cited by a reroll or a correction of it, even one made after the fight."""
        if entry := self._entries.get(EntryId(cited)):
            if entry.undone_by:
                raise Refusal("entry.already-undone", entry=cited, undo=entry.undone_by)
            return {entry.id, *entry.targets}
        restated = {
            entry.id
            for entry in self._entries.values()
            if any(later.id == cited for later in entry.restated_by)
        }
        if not restated:
            raise Refusal("whatif.outside", entry=cited, title=self._fight.title)
        return restated


def _roller(state: State, text: str) -> tuple[str, str, str | None]:
    """The id, the name and the purpose. A name may itself hold a full stop."""
    fighters = (
        [(state.character(who).name, who) for who in state.fight.fighters] if state.fight else []
    )
    name, _, purpose = text.rpartition(".")
    try:
        character = lookup.one(state, text, fighters)
    except Refusal:
        if not (name and purpose):
            raise
        character = lookup.one(state, name.strip(), fighters)
        return character.id, character.name, purpose.strip()
    return character.id, character.name, None
