from edad.ledger.affinity.slips import warn_if_other_faith
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import (
    CharacterId,
    candidates,
    clean_name,
    first_spelling,
    normalise,
    pick,
)
from edad.ledger.core.numbers import check_change, whole
from edad.ledger.core.offers import Price
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Roll
from edad.ledger.dice.rolling import rolled_amount
from edad.ledger.entries.rerolls import Reroll
from edad.ledger.providence.events import (
    CultAdded,
    CultJoined,
    CultLeft,
    GodIntervened,
    OfferingMade,
    PowerBought,
    PowerPriced,
)
from edad.ledger.providence.pools import find_cult, move, spend_as_god
from edad.ledger.refusal import Refusal


class AddCult(Command):
    stored_as = "providence.add-cult.v1"
    name: str
    exclusive: bool = False

    def decide(self, d: Decision) -> None:
        name = clean_name(self.name)
        if normalise(name) in map(normalise, d.state.cults):
            raise Refusal("providence.cult-exists", cult=name)
        d.emit(CultAdded(cult=name, exclusive=self.exclusive))


class PricePower(Command):
    stored_as = "providence.price-power.v1"
    cult: str
    power: str
    cost: int

    def decide(self, d: Decision) -> None:
        cult, name = find_cult(d, self.cult), clean_name(self.power)
        power = first_spelling(name, d.state.cults[cult].prices)
        d.emit(PowerPriced(cult=cult, power=power, cost=whole(self.cost, "COST", 0)))


class _WithCult(Command):
    who: str
    cult: str


class JoinCult(_WithCult):
    stored_as = "providence.join-cult.v1"

    def decide(self, d: Decision) -> None:
        cult = find_cult(d, self.cult)
        for character in d.actors(self.who):
            name, held = character.name, character.cults
            if cult in held:
                raise Refusal("providence.already-practised", name=name, cult=cult)
            jealous = [c for c in (cult, *held) if held and d.state.cults[c].exclusive]
            d.require(
                not jealous, "providence.exclusive", name=name, cult=jealous[:1], held=[*held]
            )
            d.emit(CultJoined(who=character.id, cult=cult), character.audience)
            warn_if_other_faith(d, character)


class LeaveCult(_WithCult):
    stored_as = "providence.leave-cult.v1"

    def decide(self, d: Decision) -> None:
        character, cult = d.character(self.who), find_cult(d, self.cult)
        if cult not in character.cults:
            raise Refusal("providence.not-practised", name=character.name, cult=cult)
        d.emit(CultLeft(who=character.id, cult=cult), character.audience)


class MakeOffering(_WithCult):
    stored_as = "providence.offer.v1"
    expression: str

    def decide(self, d: Decision) -> None:
        cult = find_cult(d, self.cult)
        for character in d.actors(self.who):
            d.emit(OfferingMade(who=character.id, cult=cult), character.audience)
            amount = rolled_amount(d, "offering", self.expression, character, audience=GM)
            move(d, character, cult, "offering", amount, hidden=True)


class AdjustProvidence(_WithCult):
    """It moves the known part, or with `secret` the hidden one."""

    stored_as = "providence.adjust.v1"
    states_reason = True
    amount: int
    secret: bool = False

    def decide(self, d: Decision) -> None:
        check_change(self.amount)
        cult = find_cult(d, self.cult)
        for character in d.characters(self.who):
            move(d, character, cult, "adjustment", self.amount, hidden=self.secret, reason=d.reason)


class Intervene(_WithCult):
    stored_as = "providence.intervene.v1"
    states_reason = True
    amount: int

    def decide(self, d: Decision) -> None:
        character, cult = d.character(self.who), find_cult(d, self.cult)
        d.emit(GodIntervened(who=character.id, cult=cult, reason=d.reason), character.audience)
        spend_as_god(d, character, cult, "intervention", whole(self.amount, "N", 1), d.reason)


class RerollByGod(Reroll):
    stored_as = "providence.reroll.v1"
    power = "told.reroll.god"
    deed = "providence reroll"
    offered_as = "offer.reroll.god"
    price = Price("offer.unit.providence", 1)
    cult: str
    by: str | None = None

    @classmethod
    def payments(cls, payer: Character) -> list[dict[str, str]]:
        return [{"cult": cult} for cult, pool in payer.pools.items() if pool.total]

    @classmethod
    def reaching(cls, payer: CharacterId, roll: Roll) -> dict[str, str] | None:
        return {"by": roll.by} if roll.by and payer in (roll.by, roll.against) else None

    def roller(self, d: Decision) -> Character:
        return d.character(self.who if self.by is None else self.by)

    def allow(self, d: Decision, roll: Roll) -> None:
        character = d.character(self.who)
        tied = character.id in (roll.by, roll.against)
        d.require(tied, "providence.not-tied", name=character.name, roller=self.roller(d).name)

    def pay(self, d: Decision, who: Character, audience: Audience) -> None:
        spend_as_god(d, who, find_cult(d, self.cult), "reroll", 1)


class BuyPower(Command):
    """Paid from the known part alone, so that a refusal tells nothing of the hidden one."""

    stored_as = "providence.buy-power.v1"
    players_fill = ("who", "power")
    who: str
    power: str

    def decide(self, d: Decision) -> None:
        character = d.actor(self.who)
        cult, power = d.resolve("power", lambda: self._find(d, character))
        cult = find_cult(d, cult)
        if (cost := d.state.cults[cult].prices.get(power)) is None:
            raise Refusal("providence.no-power", cult=cult, power=power)
        d.require(
            cult in character.cults, "providence.not-practised", name=character.name, cult=cult
        )
        d.emit(PowerBought(who=character.id, cult=cult, power=power), character.audience)
        move(d, character, cult, "power", -cost, reason=power)

    def _find(self, d: Decision, character: Character) -> tuple[str, str]:
        """By its name, or as CULT:POWER when two cults offer one."""
        offered = [
            (spelling, (name, power))
            for name, cult in d.state.cults.items()
            for power in cult.prices
            for spelling in (power, f"{name}:{power}")
        ]
        own = [choice for choice in offered if choice[1][0] in character.cults]
        fits = candidates(self.power, own)
        if len(fits) > 1:
            raise Refusal("providence.which-power", fits=[":".join(pair) for _, pair in fits])
        return fits[0][1] if fits else pick("power", self.power, offered)
