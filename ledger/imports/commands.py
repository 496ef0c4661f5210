"""Imports. Each is one entry, so one `undo` takes it back."""

from edad.ledger.characters.action_commands import save_action
from edad.ledger.characters.commands import AddCharacter, allowed_name
from edad.ledger.core.audience import GM, TABLE, widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.characters import Character, Role
from edad.ledger.imports.events import Origin, RollsImported, RowsImported
from edad.ledger.karma.events import KarmaMoved
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


class SheetV1(Frozen):
    name: str
    role: Role = "pc"
    player: str | None = None
    keys: dict[str, str] = {}
    feats: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


class SheetAction(Frozen):
    name: str
    verb: str | None = None
    keys: dict[str, str] = {}

    def add(self, d: Decision, owner: Character) -> None:
        save_action(d, owner, self.name, self.verb, self.keys)


class Sheet(SheetV1):
    saved: tuple[SheetAction, ...] = ()

    def add(self, d: Decision) -> Character:
        if self.player is not None and self.role != "pc":
            raise Refusal("import.player-for-npc", player=self.player)
        fields = {field: vars(self)[field] for field in SheetV1.model_fields}
        character = AddCharacter(**fields).create(d, allowed_name(self.name))
        for action in self.saved:
            action.add(d, character)
        return character


class ImportCharactersV1(Command):
    stored_as = "import.characters.v1"
    file: str
    sheets: tuple[SheetV1, ...]

    def upcast(self) -> Command:
        return ImportCharacters.model_validate(self.to_data())


class ImportCharacters(Command):
    stored_as = "import.characters.v2"
    file: str
    sheets: tuple[Sheet, ...]

    def decide(self, d: Decision) -> None:
        any_public = any(sheet.role == "pc" for sheet in self.sheets)
        d.emit(RowsImported(what="characters"), TABLE if any_public else GM)
        taken = {normalise(character.name) for character in d.state.everyone()}
        for sheet in self.sheets:
            try:
                if normalise(sheet.name) in taken:
                    raise Refusal("character.name-taken", name=sheet.name)
                taken.add(normalise(sheet.name))
                sheet.add(d)
            except Refusal as refusal:
                refusal.place = Message("import.at-sheet", file=self.file, name=sheet.name)
                raise


class Movement(Frozen):
    who: CharacterId
    amount: int
    date: str | None = None
    reason: str | None = None
    secret: bool = False
    fingerprint: str


class ImportKarma(Command):
    """Each movement is an adjustment, dated as its row is."""

    stored_as = "import.karma.v1"
    file: str
    movements: tuple[Movement, ...]

    def decide(self, d: Decision) -> None:
        moved = {who: d.character(who) for who in dict.fromkeys(m.who for m in self.movements)}
        audiences = [GM if m.secret else moved[m.who].audience for m in self.movements]
        d.emit(RowsImported(what="karma"), widest(audiences))
        for m, audience in zip(self.movements, audiences, strict=True):
            event = KarmaMoved(
                who=m.who,
                kind="adjustment",
                amount=m.amount,
                reason=m.reason,
                hidden=m.secret and moved[m.who].role == "pc",
                date=m.date,
            )
            d.emit(event, audience)
        # Only the last balance matters: a debt on the way is long settled.
        for character in moved.values():
            if character.karma < 0:
                d.warn("karma.debt", name=character.name, balance=character.karma)


class ImportRolls(Command):
    """The rolls are attached to its entry. `characters` are the PCs who have a public one.

    Citing an NPC would name it to the table, and an import must change nobody's state.
    """

    stored_as = "import.rolls.v1"
    decided_again = False
    file: str
    digest: str
    origin: Origin
    public: int = 0
    hidden: int = 0
    characters: tuple[CharacterId, ...] = ()

    def decide(self, d: Decision) -> None:
        if self.public:
            shown = RollsImported(origin=self.origin, count=self.public, characters=self.characters)
            d.emit(shown, TABLE)
        if self.hidden:
            d.emit(RollsImported(origin=self.origin, count=self.hidden, hidden=True), GM)
