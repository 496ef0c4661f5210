"""Purchases, equipment, loot, hit points and conditions."""

from collections.abc import Callable

from edad.ledger.characters.belonging_events import GoodsChanged, ItemRepaired
from edad.ledger.characters.events import Bought
from edad.ledger.characters.holders import holder_name, is_purse, spelling_for
from edad.ledger.characters.slips import warn_if_mistaken
from edad.ledger.core.audience import widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Purchase
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import clean_label
from edad.ledger.core.numbers import check_change, whole
from edad.ledger.core.parameters import ROUNDS, read_parameters
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.rolling import rolled_amount
from edad.ledger.fights.conditions import afflict
from edad.ledger.fights.steps import sole
from edad.ledger.health.events import ConditionRemoved
from edad.ledger.health.wounds import give_temp_hp, heal, wound
from edad.ledger.karma.movements import move
from edad.ledger.refusal import Refusal

MOST_POINTS = 1000

LONGEST_CATALOGUE = 200_000


def _buy(d: Decision, character: Character, kind: Purchase, text: str, points: int) -> None:
    points = whole(points, "POINTS", 1, 1 if kind == "feat" else MOST_POINTS)
    what, price, base, _ = d.system.purchases.quote(d, character, kind, text, points)
    bought = Bought(who=character.id, kind=kind, what=what, points=points, base=base)
    d.emit(bought, character.audience)
    move(d, character, kind, -price, what=what)


class Buy(Command):
    stored_as = "sheet.buy.v1"
    players_fill = ("who", "kind", "what", "points")
    who: str
    kind: Purchase
    what: str
    points: int = 1

    def decide(self, d: Decision) -> None:
        _buy(d, d.actor(self.who), self.kind, self.what, self.points)


class Wanted(Frozen):
    kind: Purchase
    what: str
    points: int = 1


class BuySeveral(Command):
    """In their order, so that one may meet the prerequisites of the next."""

    stored_as = "sheet.buy-several.v1"
    players_fill = ("who", "purchases")
    who: str
    purchases: tuple[Wanted, ...]

    def decide(self, d: Decision) -> None:
        if not self.purchases:
            raise Refusal("input.blank-name")
        character = d.actor(self.who)
        for wanted in self.purchases:
            # Only the last balance is worth a warning.
            d.warnings[:] = [warning for warning in d.warnings if warning.key != "karma.debt"]
            _buy(d, character, wanted.kind, wanted.what, wanted.points)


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
        check_change(self.amount)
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


class _OnHitPoints(Command):
    """One roll serves all those who are named."""

    who: str
    expression: str

    def _roll(
        self, d: Decision, purpose: str, effect: Callable[[Decision, Character, int], None]
    ) -> None:
        characters = d.actors(self.who)
        if self.expression.lstrip().startswith(("-", "−")):
            raise Refusal("character.negative-amount")
        audience = widest(character.audience for character in characters)
        amount = rolled_amount(
            d, purpose, self.expression, None, against=sole(characters), audience=audience
        )
        for character in characters:
            effect(d, character, amount)


class Damage(_OnHitPoints):
    stored_as = "sheet.damage.v1"

    def decide(self, d: Decision) -> None:
        self._roll(d, "damage", wound)


class Heal(_OnHitPoints):
    stored_as = "sheet.heal.v1"

    def decide(self, d: Decision) -> None:
        self._roll(d, "heal", heal)


class GiveTempHitPoints(_OnHitPoints):
    stored_as = "sheet.give-temp-hp.v1"

    def decide(self, d: Decision) -> None:
        self._roll(d, "heal", give_temp_hp)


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
