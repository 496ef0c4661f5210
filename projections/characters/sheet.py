"""A character's sheet."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from edad.ledger.core.figures import Offer, sum_of
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.state.providence import Pool
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import aside


class Row(NamedTuple):
    name: object
    value: object = None
    notes: object = None


def standing_of(character: Character) -> list[object]:
    """What sets a character apart from one who is up and in play."""
    status = [Message(f"word.{character.status}")] if character.status != "active" else []
    return [*status] or [Message("word.down")] * character.down


def pool_text(pool: Pool) -> object:
    return aside(pool.total, pool.hidden and Message("screen.of-which-hidden", count=pool.hidden))


@dataclass(frozen=True)
class Sheet:
    system: System
    character: Character
    hp: int
    max_hp: int
    stats: dict[str, Stat]
    skills: dict[str, Amount]
    items: dict[str, dict[str, object]]
    state: State

    @cached_property
    def figures(self) -> dict[str, Amount]:
        found = self.system.explanations.figures(self.state, self.character)
        return {key: sum_of(parts) for key, parts in found.items()}

    @cached_property
    def offers(self) -> list[Offer]:
        """Only one who is in play can buy."""
        playing = self.character.role != "model" and self.character.status == "active"
        return self.system.purchases.offers(self.state, self.character) if playing else []

    @cached_property
    def powers_on_offer(self) -> dict[str, dict[str, int]]:
        """The price of each power, in each cult that the character practises."""
        cults = self.state.cults.items()
        return {name: c.prices for name, c in cults if name in self.character.cults and c.prices}

    # How it reads, on a screen and on a page alike.

    def identity(self) -> list[object]:
        character = self.character
        return [character.player or Message(f"word.{character.role}"), *standing_of(character)]

    def vitals(self) -> list[Row]:
        hidden = self.character.hidden_karma
        secret = Message("screen.of-which-hidden", count=hidden) if hidden else None
        return [
            Row(Message("screen.label.hp"), Joined([self.hp, self.max_hp], "/")),
            Row(Message("screen.label.karma"), self.character.karma, secret),
            *(Row(self.system.words.name("figure", key), n) for key, n in self.figures.items()),
        ]

    def stat_rows(self) -> list[Row]:
        """A stat that starts at 0 and is still there is left out."""
        system, rows = self.system, []
        for key, value in self.stats.items():
            bonus = None
            if system.attribute_bonuses and key in system.attributes:
                bonus = Message("told.signed", amount=system.sheets.bonus(self.character, key))
            if value or system.stats.get(key) != 0:
                rows.append(Row(system.words.name("stat", key), value, bonus))
        return rows

    def skill_rows(self, *, trained: bool) -> list[Row]:
        rows = []
        for skill, score in self.skills.items():
            if bool(ranks := self.character.ranks.get(skill, 0)) == trained:
                told = ranks and (ranks != score or self.system.attribute_bonuses)
                notes = Message("sheet.ranks", count=ranks) if told else None
                rows.append(Row(self.system.words.name("skill", skill), score, notes))
        return rows

    def feat_rows(self) -> list[Row]:
        rows = []
        for feat, times in Counter(self.character.feats).items():
            name: object = self.system.words.name("feat", feat)
            if times > 1:
                name = Message("sheet.times", name=name, times=times)
            rows.append(Row(name, None, self.system.descriptions.feat_meaning(self.state, feat)))
        return rows

    def item_rows(self) -> list[Row]:
        system, character = self.system, self.character
        return [
            Row(
                aside(
                    system.words.name("item", item),
                    *system.descriptions.trait_names(character.items[item].traits),
                ),
                Joined([facts["hp"], facts.get("max_hp")], "/") if "hp" in facts else None,
                system.descriptions.item_notes(self.state, character, item),
            )
            for item, facts in self.items.items()
        ]

    def lists(self) -> list[Row]:
        """Goods, providence, powers and conditions, where there are some."""
        character, name = self.character, self.system.words.name
        pools = {**dict.fromkeys(character.cults, Pool()), **character.pools}
        found: dict[str, list[object]] = {
            "goods": [Joined([amount, thing]) for thing, amount in character.goods.items()],
            "providence": [Joined([cult, pool_text(pool)]) for cult, pool in pools.items()],
            "powers": list(character.powers),
            "conditions": [name("condition", condition) for condition in character.conditions],
        }
        return [Row(Message(f"screen.label.{key}"), held) for key, held in found.items() if held]

    def offer_rows(self) -> list[Row]:
        """Grouped by kind and by price."""
        groups: dict[tuple[str, int], list[object]] = {}
        for offer in self.offers:
            kind = "stat" if offer.kind == "attribute" else offer.kind
            name: object = self.system.words.name(kind, offer.what)
            if offer.most is not None and self.character.ranks.get(offer.what):
                name = Message("sheet.up-to", name=name, most=offer.most)
            groups.setdefault((offer.kind, offer.price), []).append(name)
        rows = [
            Row(Message(f"sheet.{kind}-offer", price=price), names)
            for (kind, price), names in groups.items()
        ]
        for cult, powers in self.powers_on_offer.items():
            priced = [Message("told.aside", text=name, aside=cost) for name, cost in powers.items()]
            rows.append(Row(Message("sheet.power-offer", cult=cult), priced))
        return rows

    def to_json(self) -> dict[str, object]:
        character = self.character
        return {
            "name": character.name,
            "role": character.role,
            "player": character.player,
            "status": character.status,
            "hp": self.hp,
            "max_hp": self.max_hp,
            "down": character.down,
            "karma": character.karma,
            "stats": self.stats,
            "skills": self.skills,
            "ranks": dict(character.ranks),
            "feats": list(character.feats),
            "items": self.items,
            "goods": dict(character.goods),
            "providence": {cult: pool.total for cult, pool in character.pools.items()},
            "cults": list(character.cults),
            "powers": list(character.powers),
            "conditions": list(character.conditions),
            "figures": self.figures,
            "offers": [
                *(
                    {"kind": o.kind, "id": o.what, "price": o.price, "most": o.most}
                    for o in self.offers
                ),
                *(
                    {"kind": "power", "id": power, "price": cost, "cult": cult}
                    for cult, powers in self.powers_on_offer.items()
                    for power, cost in powers.items()
                ),
            ],
        }


def sheet_of(state: State, system: System, character: Character) -> Sheet:
    return Sheet(
        system,
        character,
        system.sheets.hp(state, character),
        system.sheets.max_hp(state, character),
        system.sheets.shown_stats(state, character),
        system.sheets.skills(state, character),
        {item: system.descriptions.item_facts(state, character, item) for item in character.items},
        state,
    )
