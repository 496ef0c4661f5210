"""A character's sheet, from which the terminal, the pages and the JSON all draw."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from edad.ledger.characters.on_sale import on_sale
from edad.ledger.core.figures import Breach, sum_of
from edad.ledger.core.numbers import Amount
from edad.ledger.core.parts.descriptions import ItemFacts
from edad.ledger.core.state import fights
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, NamedAction, Stat
from edad.ledger.core.state.providence import Pool
from edad.ledger.core.system import System
from edad.ledger.messages import Message
from edad.projections.characters.figures import worth_of
from edad.projections.narration.characters import saved_keys

Name = Message | str


class Figure(NamedTuple):
    """A number that the system works out, such as initiative or load."""

    id: str
    name: Name
    value: Amount


class StatValue(NamedTuple):
    """`unused` when it starts at 0 and is still there."""

    id: str
    name: Name
    value: Stat
    bonus: int | None
    unused: bool


class Skill(NamedTuple):
    id: str
    name: Name
    score: Amount
    ranks: int


class Feat(NamedTuple):
    id: str
    name: Name
    times: int
    meaning: object


class Item(NamedTuple):
    """A weapon, a piece of armour or anything else that is carried."""

    id: str
    name: Name
    traits: list[object]
    facts: ItemFacts


class Action(NamedTuple):
    """A named action. `verb` and `keys` are by their ids, and `text` is the same as it is typed."""

    name: str
    verb: str
    keys: dict[str, str]
    text: object
    # The same in words, for those who type nothing.
    details: list[object]


class Purchase(NamedTuple):
    """`most` is the points left below a cap, and `raises` says that it has ranks already."""

    kind: str
    what: str
    price: int | None
    most: int | None
    name: Name
    raises: bool


@dataclass
class Sheet:
    """`character` gives what is stored as it is shown: name, player, karma, goods and powers."""

    character: Character
    hp: int
    max_hp: int
    # None for a player character.
    worth: int | None
    figures: list[Figure]
    stats: list[StatValue]
    skills: list[Skill]
    # Whether a skill's score holds an attribute's bonus as well as its ranks.
    has_attribute_bonuses: bool
    feats: list[Feat]
    items: list[Item]
    actions: list[Action]
    # By cult, with an empty pool for one that is practised and has given nothing.
    providence: dict[str, Pool]
    conditions: list[Name]
    purchases: list[Purchase]
    # The price of each power, in each cult that the character practises.
    power_prices: dict[str, dict[str, int]]
    breaches: list[Breach]

    def to_json(self) -> dict[str, object]:
        character = self.character
        return {
            "name": character.name,
            "role": character.role,
            "player": character.player,
            "status": character.status,
            "hp": self.hp,
            "max_hp": self.max_hp,
            "temp_hp": character.temp_hp,
            "down": character.down,
            "karma": character.karma,
            "worth": self.worth,
            "stats": {stat.id: stat.value for stat in self.stats},
            "skills": {skill.id: skill.score for skill in self.skills},
            "ranks": dict(character.ranks),
            "feats": list(character.feats),
            "items": {item.id: item.facts.to_json() for item in self.items},
            "actions": {action.name: action.keys for action in self.actions},
            "action_verbs": {action.name: action.verb for action in self.actions},
            "goods": dict(character.goods),
            "providence": {cult: pool.total for cult, pool in character.pools.items()},
            "cults": list(character.cults),
            "powers": list(character.powers),
            "conditions": list(character.conditions),
            "figures": {figure.id: figure.value for figure in self.figures},
            "factors": {f.name: f.value for f in character.temper.factors.values()},
            "breaches": [breach._asdict() for breach in self.breaches],
            "offers": [
                *(
                    {"kind": o.kind, "id": o.what, "price": o.price, "most": o.most}
                    for o in self.purchases
                ),
                *(
                    {"kind": "power", "id": power, "price": price, "cult": cult}
                    for cult, prices in self.power_prices.items()
                    for power, price in prices.items()
                ),
            ],
        }


def sheet_of(state: State, system: System, character: Character, *, priced: bool = True) -> Sheet:
    """Most of the work is in pricing the purchases, which an unpriced sheet leaves out."""
    name = system.words.name
    return Sheet(
        character,
        hp=system.sheets.hp(state, character),
        max_hp=system.sheets.max_hp(state, character),
        worth=worth_of(state, character),
        figures=[
            Figure(id, name("figure", id), sum_of(parts))
            for id, parts in system.explanations.figures(state, character).items()
        ],
        stats=[
            _stat(system, character, id, value)
            for id, value in system.sheets.shown_stats(state, character).items()
        ],
        skills=[
            Skill(id, name("skill", id), score, character.ranks.get(id, 0))
            for id, score in system.sheets.skills(state, character).items()
        ],
        has_attribute_bonuses=system.attribute_bonuses,
        feats=[
            Feat(id, name("feat", id), times, system.descriptions.feat_meaning(state, id))
            for id, times in Counter(character.feats).items()
        ],
        items=[item_of(state, system, character, id) for id in character.items],
        actions=[_action(system, id, saved) for id, saved in character.actions.items()],
        providence={**dict.fromkeys(character.cults, Pool()), **character.pools},
        conditions=[name("condition", id) for id in character.conditions],
        purchases=_purchases(state, character) if priced else [],
        power_prices={
            id: cult.prices
            for id, cult in state.cults.items()
            if id in character.cults and cult.prices
        },
        breaches=_breaches(state, system, character),
    )


def _breaches(state: State, system: System, character: Character) -> list[Breach]:
    found = [*system.purchases.breaches(state, character), *system.items.breaches(state, character)]
    debt = Message("karma.debt", name=character.name, balance=character.karma)
    return [*found, Breach("debt", debt)] if character.karma < 0 else found


def _stat(system: System, character: Character, id: str, value: Stat) -> StatValue:
    has_bonus = system.attribute_bonuses and id in system.attributes
    bonus = system.sheets.bonus(character, id) if has_bonus else None
    unused = not value and system.stats.get(id) == 0
    return StatValue(id, system.words.name("stat", id), value, bonus, unused)


def _action(system: System, name: str, saved: NamedAction) -> Action:
    played = fights.Action(entry="", actor="", verb=saved.verb, keys=saved.keys)
    is_own = saved.verb in system.fights.signatures
    details = [system.words.name("action", saved.verb)] if is_own else []
    words = [*details, *system.fights.key_names(system, played)]
    return Action(name, saved.verb, dict(saved.keys), saved_keys(system, saved), words)


def item_of(state: State, system: System, character: Character, id: str) -> Item:
    descriptions = system.descriptions
    return Item(
        id,
        system.words.name("item", id),
        descriptions.trait_names(character.items[id].traits),
        descriptions.item_facts(state, character, id),
    )


def _purchases(state: State, character: Character) -> list[Purchase]:
    return [
        Purchase(
            kind,
            quote.what,
            quote.price,
            None if kind == "feat" else quote.most or None,
            name,
            raises=bool(character.ranks.get(quote.what)),
        )
        for kind, name, quote, why_not in on_sale(state, character)
        if why_not is None
    ]
