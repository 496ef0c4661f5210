"""The words for each part of a sheet, so that a terminal and a page say the same."""

from typing import NamedTuple

from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.providence import Pool
from edad.ledger.messages import Joined, Message
from edad.projections.alphabet import alphabetical
from edad.projections.characters.purse import Purse
from edad.projections.characters.sheet import Sheet
from edad.projections.narration.belongings import so_many
from edad.projections.narration.narrator import aside


class Row(NamedTuple):
    name: object
    value: object = None
    notes: object = None


def standing_of(character: Character) -> list[object]:
    """What sets a character apart from one who is up and in play."""
    if character.status != "active":
        return [Message(f"word.{character.status}")]
    return [Message("word.down")] if character.down else []


def pool_text(pool: Pool) -> object:
    return aside(pool.total, pool.hidden and Message("screen.of-which-hidden", count=pool.hidden))


def identity(sheet: Sheet) -> list[object]:
    character = sheet.character
    return [character.player or Message(f"word.{character.role}"), *standing_of(character)]


def vitals(sheet: Sheet) -> list[Row]:
    hidden = sheet.character.hidden_karma
    secret = Message("screen.of-which-hidden", count=hidden) if hidden else None
    extra = sheet.character.temp_hp
    temp = Message("sheet.temp-hp", count=extra) if extra else None
    return [
        Row(Message("screen.label.hp"), Joined([sheet.hp, sheet.max_hp], "/"), temp),
        Row(Message("screen.label.karma"), sheet.character.karma, secret),
        *([] if sheet.worth is None else [Row(Message("screen.label.worth"), sheet.worth)]),
        *figures(sheet),
    ]


def figures(sheet: Sheet) -> list[Row]:
    return [Row(figure.name, figure.value) for figure in sheet.figures]


def stats(sheet: Sheet) -> list[Row]:
    return [
        Row(s.name, s.value, None if s.bonus is None else Message("told.signed", amount=s.bonus))
        for s in sheet.stats
        if not s.unused and (s.id != "worth" or sheet.worth is None)
    ]


def skills(sheet: Sheet, language: str, *, trained: bool) -> list[Row]:
    rows = []
    for skill in alphabetical(sheet.skills, language, lambda one: one.name):
        if bool(skill.ranks) == trained:
            differs = skill.ranks != skill.score or sheet.has_attribute_bonuses
            ranks = Message("sheet.ranks", count=skill.ranks) if trained and differs else None
            rows.append(Row(skill.name, skill.score, ranks))
    return rows


def feats(sheet: Sheet) -> list[Row]:
    return [
        Row(
            Message("sheet.times", name=feat.name, times=feat.times)
            if feat.times > 1
            else feat.name,
            notes=feat.meaning,
        )
        for feat in sheet.feats
    ]


def items(sheet: Sheet | Purse) -> list[Row]:
    return [
        Row(
            aside(item.name, *item.traits),
            Joined([item.facts.numbers["hp"], item.facts.numbers["max_hp"]], "/")
            if "hp" in item.facts.numbers
            else None,
            list(item.facts.notes),
        )
        for item in sheet.items
    ]


def actions(sheet: Sheet) -> list[Row]:
    return [Row(action.name, notes=action.text) for action in sheet.actions]


def lists(sheet: Sheet, *only: str) -> list[Row]:
    """Descriptive words, goods, providence, powers and conditions, where there are some."""
    character = sheet.character
    found: dict[str, list[object]] = {
        "factors": [aside(f.value, f.name) for f in character.temper.factors.values()],
        "goods": [so_many(amount, thing) for thing, amount in character.goods.items()],
        "providence": [Joined([cult, pool_text(pool)]) for cult, pool in sheet.providence.items()],
        "powers": list(character.powers),
        "conditions": list(sheet.conditions),
    }
    return [Row(Message(f"screen.label.{key}"), found[key]) for key in only or found if found[key]]


def purchases(sheet: Sheet, language: str, only: str | None = None) -> list[Row]:
    """Grouped by kind and by price."""
    groups: dict[tuple[str, int | None], list[object]] = {}
    for purchase in (p for p in sheet.purchases if only in (None, p.kind)):
        name = purchase.name
        if purchase.most is not None and purchase.raises:
            name = Message("sheet.up-to", name=name, most=purchase.most)
        groups.setdefault((purchase.kind, purchase.price), []).append(name)
    rows = [
        Row(
            Message(f"sheet.{kind}-offer", price=price),
            names if kind == "attribute" else alphabetical(names, language, lambda name: name),
        )
        for (kind, price), names in groups.items()
    ]
    for cult, prices in () if only else sheet.power_prices.items():
        rows.append(Row(Message("sheet.power-offer", cult=cult), priced(prices)))
    return rows


def priced(prices: dict[str, int]) -> list[Message]:
    return [Message("told.aside", text=name, aside=price) for name, price in prices.items()]
