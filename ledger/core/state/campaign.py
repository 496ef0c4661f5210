"""A campaign at one moment, as one viewer knows it. It holds no history."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property

from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.characters import PURSE, Batch, Character
from edad.ledger.core.state.fights import Encounter, Fight
from edad.ledger.core.state.plain import plain_schema
from edad.ledger.core.state.providence import Cult
from edad.ledger.core.state.shelf import Rows, Shelf, Shelved
from edad.ledger.core.state.story import Adventure, Prepared, Session, Thread

# A character on the shelf, or a live one after their ordinal.
_Member = Shelved | tuple[int | None, Character]

# For more NPCs than this, reading the whole shelf is quicker than looking each one up.
_MANY = 300


@dataclass(eq=False)
class State:
    name: str = ""
    system: str = ""
    day: int = 1
    # The story's own date, as it was last given, and the day on which it was.
    date: tuple[str, int] | None = None
    options: dict[str, str] = field(default_factory=dict)
    # Each player's name as it was first written, by its normalised form.
    roster: dict[str, str] = field(default_factory=dict)
    # Leaves out the fallen NPCs, who load from `shelf` on demand: use the methods below.
    characters: dict[CharacterId, Character] = field(default_factory=dict)
    shelf: Shelf = field(default_factory=Shelf)
    batches: dict[str, Batch] = field(default_factory=dict)
    purse: Character = field(default_factory=lambda: Character(PURSE, PURSE))
    cults: dict[str, Cult] = field(default_factory=dict)
    # The latest adventure, session and fight, even when they are over.
    adventure: Adventure | None = None
    session: Session | None = None
    fight: Fight | None = None
    # By their normalised names.
    encounters: dict[str, Encounter] = field(default_factory=dict)
    threads: dict[str, Thread] = field(default_factory=dict)
    # The notes for the next session.
    prepared: list[Prepared] = field(default_factory=list)
    # Each subject of a note as it was first written, by its normalised form.
    subjects: dict[str, str] = field(default_factory=dict)
    # What a rule system keeps about the whole campaign, in its own form.
    rules: dict[str, str] = field(default_factory=dict)
    # Only in the table's state, and never shown: the players whose own state may differ from it.
    apart: dict[str, None] = field(default_factory=dict)

    __get_pydantic_core_schema__ = staticmethod(plain_schema)

    def find(self, id: CharacterId) -> Character | None:
        found = self.characters.get(id)
        if found is None and self.shelf.digests and (found := self.shelf.take(id)):
            self._admit(found)
        return found

    def named(self, text: str) -> Character | None:
        """The first with exactly this name, case and accents aside, and on stage if one is."""
        wanted = normalise(text)
        fighters = self._fighters()
        for found in self._namesakes(wanted):
            if not found.off_stage or found.id in fighters:
                return found
        for id in self.shelf.once_named(wanted):
            self.find(id)
        return next(iter(self._namesakes(wanted)), None)

    def character(self, id: CharacterId) -> Character:
        """The character, or a blank stand-in: a viewer may meet an id that they do not know."""
        if (found := self.characters.get(id)) or id == PURSE:
            return found or self.purse
        return self.find(id) or Character(id, "?", role="npc", known=False)

    def names_of(self, ids: Collection[CharacterId]) -> dict[CharacterId, str]:
        resting = self.shelf.resting() if len(ids) > _MANY else {}
        return {
            id: resting[id].written_name() if id in resting else self.character(id).name
            for id in ids
        }

    def add(self, character: Character) -> None:
        self._admit(character)
        self.shelf.enrol(character.id)

    def rename(self, character: Character, name: str) -> None:
        character.name = name
        self._by_name[normalise(name)].add(character.id)

    def meet(self, who: CharacterId, name: str) -> Character:
        """In a player's view, an NPC exists from the moment it is named."""
        if (character := self.find(who)) is None:
            self.add(character := Character(who, name, role="npc", known=False))
        if not character.known:
            character.faded = False
            self.rename(character, name)
        return character

    def attend(self, who: CharacterId) -> None:
        if (session := self.open_session) and who not in session.present:
            session.present[who] = None
            self.character(who).sessions += 1
            if adventure := self.open_adventure:
                adventure.attendance[who] = adventure.attendance.get(who, 0) + 1

    def everyone(self) -> Iterator[Character]:
        """In order of creation. It empties the shelf, which is slow in a long campaign."""
        for character in self.shelf.take_all():
            self._admit(character)
        return iter(self._live())

    def on_stage(self) -> Iterator[Character]:
        """Everyone but the NPCs who have fallen or retired, unless they are in the latest fight."""
        fighters = self._fighters()
        return (c for c in self._live() if not c.off_stage or c.id in fighters)

    def shelve(self, rows: Rows) -> None:
        """Moves fallen NPCs to the shelf. Call it between entries: a decision may hold one."""
        fighters = self.fight.fighters if self.fight else {}
        off_stage = (c for c in self._live() if c.off_stage and c.id not in fighters)
        for id in self.shelf.put_away(off_stage, rows):
            del self.characters[id]

    def player_characters(self) -> list[Character]:
        """Those who are neither retired nor dead."""
        return [c for c in self.characters.values() if c.role == "pc" and c.status == "active"]

    @property
    def players(self) -> list[str]:
        return list(self.roster.values())

    @property
    def open_fight(self) -> Fight | None:
        return self.fight if self.fight and not self.fight.over else None

    @property
    def open_session(self) -> Session | None:
        return self.session if self.session and not self.session.over else None

    @property
    def open_adventure(self) -> Adventure | None:
        return self.adventure if self.adventure and not self.adventure.over else None

    def __eq__(self, other: object) -> bool:
        return self.is_same_as(other) if isinstance(other, State) else NotImplemented

    def is_same_as(self, other: "State", shared: Shelf | None = None) -> bool:
        """Who happens to be shelved makes no difference.

        If both have grown from a `shared` shelf, whoever has stayed on it is not read.
        """
        names = (f.name for f in fields(self) if f.name not in ("characters", "shelf"))
        if any(getattr(self, name) != getattr(other, name) for name in names):
            return False
        ours, theirs = self._cast(shared), other._cast(shared)
        return all(
            _same(ours.get(id) or self.shelf.row_of(id), theirs.get(id) or other.shelf.row_of(id))
            for id in ours | theirs
        )

    @cached_property
    def _by_name(self) -> defaultdict[str, set[CharacterId]]:
        """The live characters by folded name, with some who were since renamed or shelved."""
        ids = defaultdict(set)
        for character in self.characters.values():
            ids[normalise(character.name)].add(character.id)
        return ids

    def _admit(self, character: Character) -> None:
        self.characters[character.id] = character
        self._by_name[normalise(character.name)].add(character.id)

    def _namesakes(self, folded_name: str) -> list[Character]:
        """The live characters of this name, in order of creation."""
        live = filter(None, map(self.characters.get, self._by_name.get(folded_name, ())))
        found = (c for c in live if normalise(c.name) == folded_name)
        return sorted(found, key=lambda c: self.shelf.ordinals[c.id])

    def _fighters(self) -> Container[CharacterId]:
        """Those of the latest fight, who are taken off the shelf."""
        fighters = self.fight.fighters if self.fight else {}
        if self.shelf.digests:
            for id in fighters:
                self.find(id)
        return fighters

    def _cast(self, since: Shelf | None) -> dict[CharacterId, _Member]:
        live = {id: (self.shelf.ordinals.get(id), c) for id, c in self.characters.items()}
        return {**self.shelf.resting(since), **live}

    def _live(self) -> list[Character]:
        if not self.shelf.digests:
            return list(self.characters.values())
        return [
            self.characters[id]
            for id in sorted(self.characters, key=self.shelf.ordinals.__getitem__)
        ]


def _same(one: _Member | None, two: _Member | None) -> bool:
    # An audit compares each snapshot, so a shelved sheet is read only when its text differs.
    if isinstance(one, Shelved) and isinstance(two, Shelved) and one.sheet == two.sheet:
        return one.ordinal == two.ordinal
    return _read(one) == _read(two)


def _read(one: _Member | None) -> _Member | None:
    return (one.ordinal, one.read()) if isinstance(one, Shelved) else one
