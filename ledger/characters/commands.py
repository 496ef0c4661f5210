"""Characters come, change and go."""

from functools import partial

from edad.ledger.affinity.commands import set_factor
from edad.ledger.affinity.events import temper_like
from edad.ledger.affinity.factors import descriptive
from edad.ledger.characters.belonging_events import GoodsChanged, ItemEquipped
from edad.ledger.characters.events import (
    ActionSaved,
    BatchMade,
    CharacterAdded,
    CharacterRenamed,
    CharacterRetired,
    CharacterReturned,
    PlayerAssigned,
    SheetGranted,
)
from edad.ledger.core import lookup
from edad.ledger.core.audience import TABLE
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_name, normalise, spells
from edad.ledger.core.numbers import is_whole, whole
from edad.ledger.core.offers import why_not
from edad.ledger.core.options import KARMA_START
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Role
from edad.ledger.fights.steps import withdraw
from edad.ledger.karma.events import KarmaMoved
from edad.ledger.refusal import Refusal

LARGEST_BATCH = 200


def allowed_name(text: str) -> str:
    name = clean_name(text)
    if lookup.is_party(name):
        raise Refusal("character.reserved-name", name=name)
    return name


def _free_name(d: Decision, text: str, owner: Character | None = None) -> str:
    name = allowed_name(text)
    if (other := d.state.named(name)) and other is not owner:
        raise Refusal("character.name-taken", name=other.name)
    return name


def _player(d: Decision, text: str) -> str:
    name = clean_name(text)
    if spells(name, "word.table") or spells(name, "word.gm"):
        raise Refusal("character.reserved-name", name=name)
    return d.state.roster.get(normalise(name), name)


def _grant(
    d: Decision,
    character: Character,
    keys: dict[str, str],
    feats: tuple[str, ...],
    lost_feats: tuple[str, ...] = (),
) -> None:
    factors = descriptive(keys)
    # Where a sheet takes any stat, `class=ranger` is one, as well as a factor.
    own = {
        key: value
        for key, value in keys.items()
        if key not in factors or not why_not(partial(d.system.sheets.read, d.state, {key: value}))
    }
    stats, ranks = d.system.sheets.read(d.state, own)
    lost = tuple(d.system.sheets.read_feat(d.state, text) for text in lost_feats)
    if missing := next((feat for feat in lost if feat not in character.feats), None):
        raise Refusal(
            "character.no-feat", name=character.name, feat=d.system.words.name("feat", missing)
        )
    granted = tuple(d.system.sheets.read_feat(d.state, text) for text in feats)
    if stats or ranks or granted or lost:
        event = SheetGranted(
            who=character.id, stats=stats, ranks=ranks, feats=granted, lost_feats=lost
        )
        d.emit(event, character.audience)
    for key, factor in factors.items():
        value, _, score = keys[key].rpartition(":")
        if value and is_whole(score):
            set_factor(d, [character], factor, value, whole(score, key))
        else:
            set_factor(d, [character], factor, keys[key], None)


def next_copies(state: State, name: str, count: int) -> dict[int, str]:
    """The names that the next batch would get, by number."""
    batch = state.batches.get(normalise(name))
    number, names = batch.last if batch else 0, dict[int, str]()
    while len(names) < count:
        number += 1
        if not state.named(f"{name}{number}"):
            names[number] = f"{name}{number}"
    return names


class AddCharacter(Command):
    stored_as = "character.add.v1"
    name: str
    role: Role = "pc"
    player: str | None = None
    like: str | None = None
    count: int | None = None
    keys: dict[str, str] = {}
    feats: tuple[str, ...] = ()
    items: tuple[str, ...] = ()

    def decide(self, d: Decision) -> None:
        if self.player is not None and self.role != "pc":
            raise Refusal("character.player-for-npc")
        model = None if self.like is None else d.character(self.like)
        if model and model.role != "pc" and self.role == "pc":
            d.warn("character.secret-sheet-copied", model=model.name)
        name = clean_name(self.name)
        if self.count is None and not (model and normalise(model.name) == normalise(name)):
            self._add(d, name, model)
            return
        count = whole(1 if self.count is None else self.count, "--count", 1, LARGEST_BATCH)
        names = next_copies(d.state, name, count)
        members = [self._add(d, numbered, model) for numbered in names.values()]
        made = BatchMade(name=name, members=tuple(c.id for c in members), last=max(names))
        d.emit(made, members[0].audience)

    def _add(self, d: Decision, name: str, model: Character | None) -> Character:
        return self.create(d, _free_name(d, name), model)

    def create(self, d: Decision, name: str, model: Character | None = None) -> Character:
        """Adds one character, under a name that is known to be free."""
        player = None if self.player is None else _player(d, self.player)
        added = CharacterAdded(who=d.new_id(name), name=name, role=self.role, player=player)
        d.emit(added, Character(added.who, name, self.role).audience)
        character = d.state.character(added.who)
        keys = {key: value for key, value in self.keys.items() if normalise(key) != "karma"}
        if model:
            _copy(d, model, character)
        _grant(d, character, keys, self.feats)
        for item in self.items:
            d.system.items.equip(d, character, item, (), {})
        stated = [whole(value, key) for key, value in self.keys.items() if key not in keys]
        usual = KARMA_START.number(d.state) if self.role == "pc" else model.karma if model else 0
        if karma := stated[0] if stated else usual:
            d.emit(KarmaMoved(who=character.id, kind="start", amount=karma), character.audience)
        return character


def _copy(d: Decision, model: Character, character: Character) -> None:
    who, audience = character.id, character.audience
    feats = tuple(model.feats)
    d.emit(SheetGranted(who=who, stats=model.stats, ranks=model.ranks, feats=feats), audience)
    for name, item in model.items.items():
        d.emit(ItemEquipped(who=who, item=name, kind=item.kind, traits=item.traits), audience)
    for name, action in model.actions.items():
        d.emit(ActionSaved(who=who, name=name, verb=action.verb, keys=action.keys), audience)
    for thing, amount in model.goods.items():
        d.emit(GoodsChanged(who=who, thing=thing, amount=amount), audience)
    for event in temper_like(model.temper, who):
        d.emit(event, audience)


class SetCharacter(Command):
    stored_as = "character.set.v1"
    who: str
    player: str | None = None
    keys: dict[str, str] = {}
    feats: tuple[str, ...] = ()
    lost_feats: tuple[str, ...] = ()

    def decide(self, d: Decision) -> None:
        if not (self.keys or self.feats or self.lost_feats or self.player is not None):
            raise Refusal("character.nothing-to-set")
        if any(normalise(key) == "karma" for key in self.keys):
            raise Refusal("character.karma-is-moved", name=self.who)
        for character in d.sheets(self.who):
            _grant(d, character, self.keys, self.feats, self.lost_feats)
            if self.player is not None:
                if character.role != "pc":
                    raise Refusal("character.player-for-npc")
                d.emit(PlayerAssigned(who=character.id, player=_player(d, self.player)), TABLE)


class RenameCharacter(Command):
    stored_as = "character.rename.v1"
    who: str
    name: str

    def decide(self, d: Decision) -> None:
        character = d.character(self.who)
        name = _free_name(d, self.name, character)
        fight = d.state.open_fight
        # The table knows a combatant by name, so it learns the new one.
        audience = TABLE if fight and character.id in fight.fighters else character.audience
        d.emit(CharacterRenamed(who=character.id, old=character.name, name=name), audience)


class RetireCharacter(Command):
    stored_as = "character.retire.v1"
    who: str
    dead: bool = False

    def decide(self, d: Decision) -> None:
        for character in d.characters(self.who):
            if character.status == "dead" or (character.status == "retired" and not self.dead):
                raise Refusal("character.not-active", name=character.name)
            d.emit(CharacterRetired(who=character.id, dead=self.dead), character.audience)
            if (fight := d.state.open_fight) and fight.holds(character.id):
                withdraw(d, character)


class ReturnCharacter(Command):
    stored_as = "character.return.v1"
    who: str

    def decide(self, d: Decision) -> None:
        character = d.character(self.who)
        if character.status == "active":
            raise Refusal("character.never-left", name=character.name)
        d.emit(CharacterReturned(who=character.id), character.audience)
        if character.down:
            d.warn("character.returns-down", name=character.name)
