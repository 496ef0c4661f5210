"""Reads a GM's own skills, feats and items from TOML. A name that exists changes what it names."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import (
    clean_label,
    clean_name,
    clean_text,
    exact_word,
    labelled,
    pick_word,
)
from edad.ledger.core.numbers import whole
from edad.ledger.dice.notation import check_dice
from edad.ledger.health.wounds import settle_stage
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.catalogue import (
    ATTRIBUTES,
    BARE_HANDS,
    EFFECTS,
    OWN_WEAPON,
    Feat,
    Gear,
    Skill,
    catalogue_of,
)
from edad.ledger.systems.edad.events import Catalogued
from edad.ledger.systems.edad.outfit import kind_labels
from edad.ledger.systems.edad.purchases import read_feat, read_skill
from edad.ledger.systems.edad.words import SECOND

Kind = Literal["skill", "feat", "item"]
Rule = TypeVar("Rule", Skill, Feat, Gear)
Table = dict[str, Any]

_MOST_DEFINED = 500
LARGEST = 100_000
BOUNDS = {"critical": (2, 20), "multiplier": (1, 10), "don": (1, 100), "bonus": (-1000, 1000)}
_SIZES = ("light", "medium", "heavy")
CHOICES = {
    "kind": ("weapon", "shield", "armour", "object"),
    "size": _SIZES,
    "material": ("metal", "wood", "leather"),
}
# What a new item of each kind and size starts from.
_PATTERNS = {
    "weapon": ("dagger", "axe", "greataxe"),
    "shield": ("buckler", "shield", "pavise"),
    "armour": ("mail", "plate", "harness"),
}
# A skill is typed as a key beside these, so it cannot share their names.
_RESERVED = (*EFFECTS, OWN_WEAPON, "karma")


def extend(d: Decision, text: str) -> None:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("catalogue.not-toml", cause=str(error)) from None
    sections = read_keys({key: key for key in document}, labelled("catalogue.section", _READERS))
    tables = {section: _expect(document[key], dict, key) for section, key in sections.items()}
    if (count := sum(map(len, tables.values()))) > _MOST_DEFINED:
        raise Refusal("catalogue.too-many", count=count, most=_MOST_DEFINED)
    before = dict(d.state.rules)
    for section, read in _READERS.items():
        read(d, tables.get(section, {}))
    if d.state.rules == before:
        raise Refusal("catalogue.nothing-new")
    settle_stage(d)


@contextmanager
def _within(section: str, name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        place = f"[{section}.{name}]"
        raise Refusal("catalogue.faulty", place=place, cause=refusal.message) from None


def _expect(value: Any, kind: type, key: str) -> Any:
    if type(value) is not kind:
        raise Refusal("catalogue.wrong-type", key=key, type=Message(f"catalogue.{kind.__name__}"))
    return value


def _id(d: Decision, kind: Kind, name: str, known: Mapping[str, object]) -> str:
    if found := exact_word(name, d.system.words.labels(kind, *known)):
        return found
    id = clean_name(name)
    taken = (
        d.system.words.labels("stat", *d.system.stats, "worth", *_RESERVED)
        if kind == "skill"
        else {}
    )
    if {":", "."} & set(id) or SECOND.fullmatch(id) or exact_word(id, taken):
        raise Refusal("catalogue.bad-name", name=id)
    return id


def _fields(table: object, blank: Skill | Feat | Gear, **more: object) -> Table:
    """A definition's fields by their ids, each of the type that its default has."""
    defaults = blank._asdict() | more
    typed = _expect(table, dict, "…")
    fields = {}
    for key, spelling in read_keys({k: k for k in typed}, labelled("edad.field", defaults)).items():
        kind = list if isinstance(defaults[key], tuple) else type(defaults[key])
        fields[key] = value = _expect(typed[spelling], kind, key)
        if kind is int:
            whole(value, key, *BOUNDS.get(key, (0, LARGEST)))
        for part in value if kind is list else ():
            _expect(part, str, key)
        for name, part in value.items() if kind is dict else ():
            whole(_expect(part, int, name), name, -1000 if key == "bonus" else 0, 1000)
    return fields


def _record(d: Decision, kind: Kind, id: str, rule: Rule, old: Rule | None) -> None:
    def stated(of: Rule) -> Table:
        plain = {k: tuple(v) if isinstance(v, list) else v for k, v in of._asdict().items()}
        return {key: value for key, value in plain.items() if value != of._field_defaults[key]}

    if old is None or stated(rule) != stated(old):
        d.emit(Catalogued(kind=kind, name=id, fields=stated(rule)))


def _read_skills(d: Decision, tables: Table) -> None:
    recorded = catalogue_of(d.state)
    # Every name is known first, as a skill may be the neighbour of one further down.
    ahead = recorded._replace(skills=dict(recorded.skills))
    ids = {}
    for name in tables:
        with _within("skills", name):
            ids[name] = _id(d, "skill", name, ahead.skills)
            ahead.skills.setdefault(ids[name], Skill())
    for name, id in ids.items():
        with _within("skills", name):
            fields, old = _fields(tables[name], Skill()), recorded.skills.get(id)
            if "attribute" in fields:
                labels = d.system.words.labels("stat", *ATTRIBUTES)
                fields["attribute"] = pick_word("stat", fields["attribute"], labels)
            elif old is None and not fields.get("martial"):
                raise Refusal("catalogue.missing", key="attribute")
            if "neighbours" in fields:
                fields["neighbours"] = [read_skill(ahead, text) for text in fields["neighbours"]]
            start = old or (Skill(cap=5) if fields.get("martial") else Skill())
            _record(d, "skill", id, start._replace(**fields), old)


def _read_feats(d: Decision, tables: Table) -> None:
    recorded = catalogue_of(d.state)
    ahead = recorded._replace(feats=dict(recorded.feats))
    ids = {}
    for name in tables:
        with _within("feats", name):
            id = ids[name] = _id(d, "feat", name, ahead.feats)
            feat = ahead.feats.get(id, Feat())._replace(**_fields(tables[name], Feat()))
            if id in recorded.feats and feat.per_weapon != recorded.feats[id].per_weapon:
                raise Refusal("catalogue.fixed", key="per_weapon")
            ahead.feats[id] = feat
    skills, feats = (
        labelled("edad.skill", ahead.skills),
        d.system.words.labels("feat", *ahead.feats),
    )
    effects = skills | labelled("edad.field", EFFECTS)
    for name, id in ids.items():
        with _within("feats", name):
            feat = ahead.feats[id]
            ranked = skills | labelled("edad.field", [OWN_WEAPON] * feat.per_weapon)
            feat = feat._replace(
                ranks={pick_word("skill", key, ranked): n for key, n in feat.ranks.items()},
                bonus={pick_word("value", key, effects): n for key, n in feat.bonus.items()},
                needs=[
                    read_feat(d.system, ahead, text)
                    if ":" in text
                    else pick_word("feat", text, feats)
                    for text in feat.needs
                ],
                text=feat.text and clean_text(feat.text, "text"),
            )
            _record(d, "feat", id, feat, recorded.feats.get(id))


def _read_items(d: Decision, tables: Table) -> None:
    for name, table in tables.items():
        catalogue = catalogue_of(d.state)
        with _within("items", name):
            id, fields = _id(d, "item", name, catalogue.items), _fields(table, Gear(), like="")
            for key in (key for key in CHOICES if key in fields):
                fields[key] = pick_word("value", fields[key], labelled("edad.value", CHOICES[key]))
            if "skill" in fields:
                fields["skill"] = read_skill(catalogue, fields["skill"])
            if fields.get("range"):
                fields["range"] = clean_label(fields["range"])
            start = old = catalogue.items.get(id)
            if "like" in fields:
                like = pick_word("item", fields.pop("like"), kind_labels(catalogue))
                start = catalogue.items[like]
            gear = (start or _pattern(catalogue.items, fields))._replace(**fields)
            if old and old.kind != gear.kind:
                raise Refusal("catalogue.fixed", key="kind")
            if gear.kind == "weapon" and not gear.skill:
                raise Refusal("catalogue.missing", key="skill")
            if gear.kind == "weapon" or id == BARE_HANDS:
                check_dice(gear.damage)
            _record(d, "item", id, gear, old)


def _pattern(items: Mapping[str, Gear], fields: Table) -> Gear:
    if "kind" not in fields:
        raise Refusal("catalogue.missing", key="like / kind")
    if fields["kind"] not in _PATTERNS:
        return Gear()
    pattern = items[_PATTERNS[fields["kind"]][_SIZES.index(fields.get("size", "medium"))]]
    return pattern._replace(skill="", thrown=False, range="")


_READERS = {"skills": _read_skills, "feats": _read_feats, "items": _read_items}
