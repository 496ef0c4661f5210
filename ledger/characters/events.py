"""What happens to a character. Each is emitted to those who may see that character's sheet."""

from edad.ledger.core.event import Event
from edad.ledger.core.figures import Purchase
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Batch, Character, NamedAction, Role, Stat


def _note_player(state: State, player: str | None) -> None:
    if player:
        state.roster.setdefault(normalise(player), player)


class CharacterAdded(Event):
    stored_as = "character.added.v1"
    who: CharacterId
    name: str
    role: Role
    player: str | None = None

    def apply(self, state: State) -> None:
        state.add(Character(self.who, self.name, self.role, player=self.player))
        _note_player(state, self.player)
        if self.role == "pc":
            state.attend(self.who)


class BatchMade(Event):
    stored_as = "character.batch-made.v1"
    name: str
    members: tuple[CharacterId, ...]
    last: int

    def apply(self, state: State) -> None:
        state.batches[normalise(self.name)] = Batch(self.name, list(self.members), self.last)


class CharacterRenamed(Event):
    stored_as = "character.renamed.v1"
    who: CharacterId
    old: str
    name: str

    def apply(self, state: State) -> None:
        state.rename(state.character(self.who), self.name)


class PlayerAssigned(Event):
    stored_as = "character.player-assigned.v1"
    who: CharacterId
    player: str

    def apply(self, state: State) -> None:
        state.character(self.who).player = self.player
        _note_player(state, self.player)


class CharacterRetired(Event):
    stored_as = "character.retired.v1"
    who: CharacterId
    dead: bool = False

    def apply(self, state: State) -> None:
        state.character(self.who).status = "dead" if self.dead else "retired"


class CharacterReturned(Event):
    stored_as = "character.returned.v1"
    who: CharacterId

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.status = "active"
        if character.role == "pc":
            state.attend(self.who)


class SheetGranted(Event):
    """What the GM sets: stats and ranks take these values, and feats are added or taken away."""

    stored_as = "character.granted.v1"
    bodily = True
    who: CharacterId
    stats: dict[str, Stat] = {}
    ranks: dict[str, int] = {}
    feats: tuple[str, ...] = ()
    lost_feats: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.stats.update(self.stats)
        character.ranks.update(self.ranks)
        character.feats += self.feats
        for feat in self.lost_feats:
            if feat in character.feats:
                character.feats.remove(feat)


class Bought(Event):
    """`base` is the system's default for an attribute that the sheet did not state."""

    stored_as = "character.bought.v1"
    bodily = True
    who: CharacterId
    kind: Purchase
    what: str
    points: int = 1
    base: int = 0

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        if self.kind == "skill":
            character.ranks[self.what] = character.ranks.get(self.what, 0) + self.points
        elif self.kind == "feat":
            character.feats.append(self.what)
        else:
            value = character.stats.get(self.what, self.base)
            character.stats[self.what] = int(value) + self.points


class ActionSaved(Event):
    stored_as = "character.action-saved.v1"
    who: CharacterId
    name: str
    verb: str
    keys: dict[str, str] = {}

    def apply(self, state: State) -> None:
        state.character(self.who).actions[self.name] = NamedAction(self.verb, dict(self.keys))


class ActionRemoved(Event):
    stored_as = "character.action-removed.v1"
    who: CharacterId
    name: str

    def apply(self, state: State) -> None:
        state.character(self.who).actions.pop(self.name, None)
