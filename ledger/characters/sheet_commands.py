"""Purchases, equipment, loot, hit points and conditions."""

from edad.ledger.characters.events import Bought, GoodsChanged, ItemRepaired
from edad.ledger.characters.holders import holder_name, is_purse, spelling_for
from edad.ledger.characters.slips import warn_if_mistaken
from edad.ledger.core.audience import widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Purchase
from edad.ledger.core.names import clean_label
from edad.ledger.core.numbers import whole
from edad.ledger.core.parameters import ROUNDS, read_parameters
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.rolling import rolled_amount
from edad.ledger.fights.conditions import afflict
from edad.ledger.health.events import ConditionRemoved
from edad.ledger.health.wounds import heal, shield, wound
from edad.ledger.karma.movements import move
from edad.ledger.refusal import Refusal

MOST_POINTS = 1000

LONGEST_CATALOGUE = 200_000


class Buy(Command):
    stored_as = "sheet.buy.v1"
    players_fill = ("who", "kind", "what", "points")
    who: str
    kind: Purchase
    what: str
    points: int = 1

    def decide(self, d: Decision) -> None:
        character = d.actor(self.who)
        points = whole(self.points, "POINTS", 1, 1 if self.kind == "feat" else MOST_POINTS)
        what, price, base, _ = d.system.purchases.quote(d, character, self.kind, self.what, points)
        bought = Bought(who=character.id, kind=self.kind, what=what, points=points, base=base)
        d.emit(bought, character.audience)
        move(d, character, self.kind, -price, what=what)


class Equip(Command):
    stored_as = "sheet.equip.v1"
    who: str
    item: str
    keywords: tuple[str, ...] = ()
    keys: dict[str, str] = {}

    def decide(self, d: Decision) -> None:
        for character in d.sheets(self.who):
            d.system.items.equip(d, character, self.item, self.keywords, self.keys)


class Unequip(Command):
    stored_as = "sheet.unequip.v1"
    who: str
    item: str
    stow: bool = False

    def decide(self, d: Decision) -> None:
        put_away = d.system.items.stow if self.stow else d.system.items.unequip
        for character in d.sheets(self.who):
            put_away(d, character, d.system.items.find(character, self.item))


class Repair(Command):
    stored_as = "sheet.repair.v1"
    who: str
    item: str

    def decide(self, d: Decision) -> None:
        character = d.character(self.who)
        item = d.system.items.find(character, self.item)
        if not character.items[item].wear:
            raise Refusal("character.item-sound", item=d.system.words.name("item", item))
        d.emit(ItemRepaired(who=character.id, item=item), character.audience)


class ExtendCatalogue(Command):
    """The file's whole text is kept, so that the campaign stands without it."""

    stored_as = "sheet.extend-catalogue.v1"
    text: str

    def decide(self, d: Decision) -> None:
        if len(self.text) > LONGEST_CATALOGUE:
            raise Refusal("input.long-text", length=len(self.text), most=LONGEST_CATALOGUE)
        d.system.catalogue.extend(d, self.text)


class Give(Command):
    stored_as = "sheet.give.v1"
    who: str
    thing: str
    amount: int = 1

    def decide(self, d: Decision) -> None:
        if not whole(self.amount, "N"):
            raise Refusal("input.zero")
        label = clean_label(self.thing)
        holders = [d.state.purse] if is_purse(d, self.who) else d.characters(self.who)
        if self.amount > 0:
            warn_if_mistaken(d, label, holders[0])
        for holder in holders:
            name, thing = holder_name(holder), spelling_for(holder, label)
            if self.amount < 0 and thing not in holder.goods and holder.goods:
                raise Refusal("character.has-none", name=name, thing=thing, owned=[*holder.goods])
            if (held := holder.goods.get(thing, 0)) + self.amount < 0:
                raise Refusal("character.not-enough", name=name, thing=thing, held=held)
            d.emit(GoodsChanged(who=holder.id, thing=thing, amount=self.amount), holder.audience)


def _amount(d: Decision, purpose: str, expression: str, characters: list[Character]) -> int:
    """One roll serves all those who are named."""
    if expression.lstrip().startswith(("-", "−")):
        raise Refusal("character.negative-amount")
    audience = widest(character.audience for character in characters)
    against = characters[0] if len(characters) == 1 else None
    return rolled_amount(d, purpose, expression, None, against=against, audience=audience)


class Damage(Command):
    stored_as = "sheet.damage.v1"
    who: str
    expression: str

    def decide(self, d: Decision) -> None:
        characters = d.actors(self.who)
        amount = _amount(d, "damage", self.expression, characters)
        for character in characters:
            wound(d, character, amount)


class Heal(Command):
    stored_as = "sheet.heal.v1"
    who: str
    expression: str

    def decide(self, d: Decision) -> None:
        characters = d.actors(self.who)
        amount = _amount(d, "heal", self.expression, characters)
        for character in characters:
            heal(d, character, amount)


class GiveTempHitPoints(Command):
    stored_as = "sheet.give-temp-hp.v1"
    who: str
    expression: str

    def decide(self, d: Decision) -> None:
        characters = d.actors(self.who)
        amount = _amount(d, "heal", self.expression, characters)
        for character in characters:
            shield(d, character, amount)


class AddCondition(Command):
    stored_as = "sheet.add-condition.v1"
    who: str
    condition: str
    keys: dict[str, str] = {}

    def decide(self, d: Decision) -> None:
        keys = read_parameters(self.keys, [ROUNDS])
        rounds = ROUNDS.number(keys["rounds"]) if keys else None
        for character in d.actors(self.who):
            afflict(d, character, self.condition, rounds)


class RemoveCondition(Command):
    stored_as = "sheet.remove-condition.v1"
    who: str
    condition: str

    def decide(self, d: Decision) -> None:
        for character in d.actors(self.who):
            condition = d.system.sheets.read_condition(character, self.condition)
            if condition in character.conditions:
                d.emit(ConditionRemoved(who=character.id, condition=condition), character.audience)
        if not d.events:
            raise Refusal("character.no-condition", name=self.who, condition=self.condition)
