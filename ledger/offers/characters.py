"""What the GM does to a sheet, free of charge: making it, naming it, and setting what is on it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from edad.ledger.characters.action_commands import AddAction, RemoveAction
from edad.ledger.characters.commands import (
    LARGEST_BATCH,
    AddCharacter,
    RenameCharacter,
    RetireCharacter,
    ReturnCharacter,
    SetCharacter,
)
from edad.ledger.characters.sheet_commands import MOST_POINTS, Buy
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Offer, Price
from edad.ledger.core.options import KARMA_START
from edad.ledger.core.parameters import NAME, Parameter, field, fillable, suggestions
from edad.ledger.core.parts.sheets import KeyFamily
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Role
from edad.ledger.core.system import load_system
from edad.ledger.fights.riders import riders_of
from edad.ledger.messages import Message
from edad.ledger.offers.forms import for_several, named, targets

_NAME = field("name", "text", required=True)
_ROLES: tuple[Role, ...] = ("pc", "npc", "model")


def creation_offers(state: State) -> Iterator[Offer]:
    """The role is the offer's own, so that no default can make a secret sheet public."""
    models = named(c for c in state.on_stage() if c.role == "model" and c.status == "active")
    for role in _ROLES:
        parameters = [_NAME]
        if role == "pc":
            karma = Parameter("offer.sheet.karma", "number", default=KARMA_START.value(state))
            parameters += [field("player", "text", options=suggestions(state.players)), karma]
        else:
            parameters.append(_worth(state)._replace(name=Message("offer.sheet.first-worth")))
        if models:
            parameters.append(field("like", "choice", options=models, rare=role == "pc"))
        yield Offer(
            AddCharacter,
            "character add",
            None,
            Message(f"offer.sheet.add.{role}"),
            {"role": role},
            details=[Message(f"offer.sheet.role.{role}")],
            parameters=parameters,
        )


def _worth(state: State) -> Parameter:
    label = load_system(state.system).words.label("stat", "worth")
    return Parameter(label, "number", least=0, name=Message("offer.sheet.worth"))


def worth_offers(state: State, foes: Sequence[Character]) -> Iterator[Offer]:
    """What beating one adds to the award. Among several, the GM ticks those of the same worth."""
    worth, name = _worth(state)._replace(required=True), Message("offer.sheet.set-worth")
    if foes[1:]:
        offer = Offer(SetCharacter, "character set", None, name, parameters=[worth])
        yield for_several(offer, targets(foes))
    elif foes:
        present = load_system(state.system).purchases.worth(state, foes[0])
        yield _setting(foes[0], name, [worth._replace(default=str(present) if present else None)])


def copy_offers(state: State, character: Character) -> Iterator[Offer]:
    """A numbered batch of NPCs, from a model."""
    if character.role == "model" and character.status == "active":
        count = field("count", "number", default="1", required=True, least=1, most=LARGEST_BATCH)
        yield Offer(
            AddCharacter,
            "character add",
            character.id,
            Message("offer.sheet.copies"),
            {"role": "npc", "like": character.id},
            parameters=[_NAME._replace(default=character.name), count],
        )


def identity_offers(state: State, character: Character) -> Iterator[Offer]:
    who, fields = character.id, {"who": character.id}
    name = [_NAME._replace(default=character.name)]
    rename = Message("offer.sheet.rename")
    yield Offer(RenameCharacter, "character rename", who, rename, fields, parameters=name)
    if character.role == "pc":
        players = suggestions(state.players)
        player = field("player", "text", options=players, default=character.player, required=True)
        yield _setting(character, Message("offer.sheet.player"), [player])
    if character.status != "active":
        yield Offer(ReturnCharacter, "character return", who, Message("offer.sheet.return"), fields)
        return
    yield Offer(
        RetireCharacter,
        "character retire",
        who,
        Message("offer.sheet.retire"),
        fields,
        parameters=[field("dead", "yes-no")] if character.plays else [],
        asks=Message("offer.sheet.ask-retire", name=character.name),
    )


def _setting(character: Character, name: Any, parameters: list[Parameter]) -> Offer:
    fields = {"who": character.id}
    return Offer(SetCharacter, "character set", character.id, name, fields, parameters=parameters)


def _together_then_each(
    character: Character, name: Message, parameters: list[Parameter]
) -> Iterator[Offer]:
    """The offer of a single value has that value's id as its `what`."""
    if parameters:
        yield _setting(character, name, parameters)
    for one in parameters:
        yield _setting(character, one.title, [one])._replace(what=one.id)


def stat_offers(state: State, character: Character) -> Iterator[Offer]:
    sheets = load_system(state.system).sheets
    stats = sheets.stat_parameters(state, character)
    yield from _together_then_each(character, Message("offer.sheet.stats"), stats)
    families = sheets.key_families(state)
    yield from (_new_key(character, family) for family in families if not family.is_skill)


def skill_offers(state: State, character: Character) -> Iterator[Offer]:
    system = load_system(state.system)
    ranks = system.sheets.rank_parameters(state, character)
    if ranks:
        yield _setting(character, Message("offer.sheet.ranks"), ranks)
    families = system.sheets.key_families(state)
    yield from (_new_key(character, family) for family in families if family.is_skill)
    if character.plays and not system.catalogue.listings(state):
        points = field("points", "number", default="1", least=1, most=MOST_POINTS)
        for kind, more in (("skill", [points]), ("feat", [])):
            yield Offer(
                Buy,
                "buy",
                character.id,
                Message(f"offer.sheet.buy-{kind}"),
                {"who": character.id, "kind": kind},
                price=[Price("offer.unit.karma")],
                parameters=[field("what", "text", required=True, name=_NAME.title), *more],
            )


def _new_key(character: Character, family: KeyFamily) -> Offer:
    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        key, value = family.prefix + fields.pop("name"), str(fields.pop("value"))
        return fields | {"keys": {key: value}}

    which = _NAME._replace(kind="choice", options=family.options) if family.options else _NAME
    parameters = [which, field("value", family.kind, required=True)]
    return _setting(character, family.name, parameters)._replace(arrange=arrange)


def feat_offers(state: State, character: Character) -> Iterator[Offer]:
    system = load_system(state.system)
    listed = (q.what for kind, q in system.purchases.price_list(state, character) if kind == "feat")
    options = tuple((id, system.words.name("feat", id)) for id in listed)
    closed = bool(system.catalogue.listings(state))
    feat = field("feats", "choice" if closed else "text", required=True, options=options)
    yield _setting(character, Message("offer.sheet.grant-feat"), [feat])._replace(
        arrange=lambda fields: fields | {"feats": [fields["feats"]]}
    )
    for id in dict.fromkeys(character.feats):
        yield removal(SetCharacter, "character set", character, id, lost_feats=(id,))


def removal(
    kind: type[Command], deed: str, character: Character, what: str, **fields: object
) -> Offer:
    """Takes something off a sheet, once the GM has seen what."""
    name, asks = Message("offer.sheet.remove"), Message("offer.sheet.ask-remove")
    return Offer(
        kind, deed, character.id, name, {"who": character.id, **fields}, what=what, asks=asks
    )


def action_offers(state: State, character: Character) -> Iterator[Offer]:
    """One to save each of the system's actions, then one to remove each that is saved."""
    d, who = Decision.rehearsal(state), character.id
    rules = d.system.fights
    saving = partial(Offer, AddAction, "action add", who)
    for verb, signature in rules.signatures.items():
        keys = [*rules.parameters(d, character, verb), *riders_of(signature)]
        if keys:
            name = d.system.words.name("action", verb)
            yield saving(name, {"who": who, "verb": verb}, parameters=_to_save(keys))
    if other := rules.any_verb:
        keys = [*other.parameters, *riders_of(other)]
        yield saving(Message("offer.other-action"), {"who": who}, parameters=_to_save(keys))
    for name in character.actions:
        yield removal(RemoveAction, "action remove", character, name, name=name)


def _to_save(keys: Iterable[Parameter]) -> list[Parameter]:
    """Any key may be left for when it is played, and the name on the sheet stands for `name`."""
    usable = (key for key in fillable(keys) if key.id != NAME.id)
    return [_NAME, *(key._replace(required=False) for key in usable)]
