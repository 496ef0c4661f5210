"""The catalogue's offers. Each writes the TOML that a GM's own file would hold."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from edad.ledger.characters.sheet_commands import ExtendCatalogue
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Kind, Options, Parameter, field, options
from edad.ledger.core.parts.words import Words
from edad.ledger.messages import Message, has
from edad.ledger.systems.edad.additions import BOUNDS, CHOICES, LARGEST
from edad.ledger.systems.edad.catalogue import (
    ATTRIBUTES,
    EFFECTS,
    OWN_WEAPON,
    Catalogue,
    Feat,
    Gear,
    Skill,
)

Rule = Skill | Feat | Gear
_WORN = ("load", "hp", "size", "material")
_BLOW = ("skill", "damage", "critical", "multiplier", "bonus")
_HANDLING = ("two_handed", "thrown", "ranged", "range", "reload")
_ITEM_FIELDS = {
    "weapon": (*_BLOW, *_WORN, *_HANDLING),
    "shield": ("parry", *_WORN),
    "armour": ("guard", "don", *_WORN),
    "object": ("load", "hp"),
}
_USUAL = ("attribute", "martial", "price", "text", "skill", "damage", "parry", "guard", "load")
_KINDS: dict[type, Kind] = {bool: "yes-no", int: "number", str: "text"}


def definition_offers(words: Words, catalogue: Catalogue, kind: str) -> Iterator[Offer]:
    """Those that add a skill, a feat or an item, then one to change each, with its id as `what`."""
    forms = _Forms(words, catalogue, kind)
    if kind == "item":
        yield from map(forms.new_item, _ITEM_FIELDS)
    else:
        blank = Skill(attribute="") if kind == "skill" else Feat()
        yield forms.new(kind, forms.parameters(blank, blank._fields), blank)
    rules: Mapping[str, Rule] = getattr(catalogue, f"{kind}s")
    yield from (forms.change(id, rule) for id, rule in rules.items())


class _Forms:
    def __init__(self, words: Words, catalogue: Catalogue, kind: str) -> None:
        self._words, self._catalogue, self._kind = words, catalogue, kind
        skills = self._named("skill", catalogue.skills)
        self._choices = {
            "attribute": self._named("stat", ATTRIBUTES),
            "skill": self._named("skill", catalogue.martial),
            "neighbours": skills,
            "needs": self._named("feat", catalogue.feats),
            **{key: options("edad.value", ids) for key, ids in CHOICES.items()},
        }
        self._tables = {
            "bonus": (*options("edad.ask.effect", EFFECTS), *skills),
            "ranks": (*skills, *options("edad.ask.effect", [OWN_WEAPON])),
        }

    def new(self, what: str, parameters: Iterable[Parameter], rule: Rule, **fields: str) -> Offer:
        asked = [field("name", "text", required=True), *parameters]
        return self._offer(Message(f"edad.ask.new.{what}"), fields, asked, rule)

    def new_item(self, kind: str) -> Offer:
        """What is left blank is as its model has it."""
        blank = [p._replace(default=None) for p in self.parameters(Gear(), _ITEM_FIELDS[kind])]
        if kind == "object":
            return self.new(kind, blank, Gear(), kind=kind)
        models = (id for id, gear in self._catalogue.items.items() if gear.kind == kind)
        like = _asked("like", "choice", options=self._named("item", models), required=True)
        return self.new(kind, [like, *(p._replace(required=False) for p in blank)], Gear())

    def change(self, id: str, rule: Rule) -> Offer:
        keys = _ITEM_FIELDS.get(rule.kind, _BLOW) if isinstance(rule, Gear) else rule._fields
        parameters = self.parameters(rule, (key for key in keys if key != "per_weapon"))
        name = self._words.name(self._kind, id)
        return self._offer(name, {"name": id}, parameters, rule)._replace(what=id)

    def parameters(self, rule: Rule, keys: Iterable[str]) -> Iterator[Parameter]:
        for key in keys:
            value, known = getattr(rule, key), self._choices.get(key, ())
            asked = partial(_asked, key, options=known, rare=key not in _USUAL)
            if isinstance(value, Mapping):
                yield from self._table(key, value)
            elif isinstance(value, list | tuple):
                yield asked("several", default=",".join(value))
            elif known:
                yield asked("choice", default=value, required=key == "attribute" and not value)
            elif isinstance(value, bool):
                yield asked("yes-no", default="yes" if value else None)
            else:
                least, most = BOUNDS.get(key, (0, LARGEST))
                kind = "dice" if key == "damage" else _KINDS[type(value)]
                yield asked(kind, default=str(value), least=least, most=most)

    def _table(self, key: str, held: Mapping[str, int]) -> Iterator[Parameter]:
        """A number for each row that it has, and room for one more."""
        names = dict(self._tables[key])
        for id, amount in held.items():
            title = Message(f"edad.ask.{key}-of", what=names.get(id, id))
            yield _asked(f"{key}:{id}", "number", default=str(amount), name=title)
        more = f"more-{key}"
        yield _asked(more, "choice", options=tuple(o for o in names.items() if o[0] not in held))
        yield _asked(
            f"{more}-by", "number", required=True, applies=lambda values: bool(values.get(more))
        )

    def _offer(
        self, name: Message | str, fields: dict[str, str], asked: Iterable[Parameter], rule: Rule
    ) -> Offer:
        return Offer(
            ExtendCatalogue,
            "catalogue",
            None,
            name,
            fields,
            parameters=[*asked],
            asks=Message("edad.ask.record"),
            arrange=partial(_as_file, self._kind, rule),
        )

    def _named(self, kind: str, ids: Iterable[str]) -> Options:
        return tuple((id, self._words.name(kind, id)) for id in ids)


def _asked(key: str, kind: Kind, **more: Any) -> Parameter:
    label = f"edad.ask.{key}"
    return Parameter(label if has(label) else f"edad.field.{key}", kind, is_field=True, **more)


def _as_file(kind: str, rule: Rule, given: dict[str, Any]) -> dict[str, Any]:
    name, table = given.pop("name"), dict[str, object]()
    for key, was in rule._asdict().items():
        if isinstance(was, Mapping):
            rows = {id: given.pop(f"{key}:{id}", amount) for id, amount in was.items()}
            if more := given.pop(f"more-{key}", None):
                rows[more] = given.pop(f"more-{key}-by")
            table[key] = {id: amount for id, amount in rows.items() if amount}
        elif isinstance(was, bool) and key in given:
            table[key] = given.pop(key) == "yes"
        elif isinstance(was, list | tuple) and key in given:
            table[key] = [id for id in given.pop(key).split(",") if id]
    lines = (f"{key} = {_toml(value)}" for key, value in (given | table).items())
    return {"text": "\n".join([f"[{kind}s.{_toml(name)}]", *lines])}


def _toml(value: object) -> str:
    """But for a table, JSON writes these values as TOML does."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {n}" for key, n in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
