from edad.ledger.core.audience import GM, TABLE, Audience, player
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import spells
from edad.ledger.core.numbers import check_change, whole
from edad.ledger.core.offers import Price
from edad.ledger.core.options import DISASTER_AT
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Roll
from edad.ledger.dice.rolling import rolled_amount
from edad.ledger.entries.rerolls import Reroll
from edad.ledger.karma.events import KarmaUsedAgainst, LuckTried, WagerSettled
from edad.ledger.karma.movements import move
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


class RerollWithKarma(Reroll):
    stored_as = "karma.reroll.v1"
    players_fill = ("who", "entry", "purpose")
    power = "told.reroll.karma"
    deed = "karma reroll"
    offered_as = "offer.reroll.karma"
    price = Price("offer.unit.karma", 1)

    def pay(self, d: Decision, who: Character, audience: Audience) -> None:
        move(d, who, "reroll", -1, audience=audience)


class ForceReroll(Reroll):
    stored_as = "karma.force-reroll.v1"
    power = "told.reroll.forced"
    deed = "karma force-reroll"
    offered_as = "offer.reroll.forced"
    price = Price("offer.unit.debt", 1)

    @classmethod
    def payments(cls, payer: Character) -> list[dict[str, str]]:
        return [{}] if payer.karma < 0 else []

    def allow(self, d: Decision, roll: Roll) -> None:
        d.require(roll.success, "karma.roll-not-successful", name=d.character(self.who).name)

    def pay(self, d: Decision, who: Character, audience: Audience) -> None:
        d.require(who.karma < 0, "karma.not-in-debt", name=who.name, balance=who.karma)
        move(d, who, "forced-reroll", 1, audience=audience)


class _Movement(Command):
    states_reason = True
    who: str


class GiveBonus(_Movement):
    stored_as = "karma.bonus.v1"

    def decide(self, d: Decision) -> None:
        for character in d.actors(self.who):
            move(d, character, "bonus", 1, reason=d.reason)


class BuyFavour(_Movement):
    stored_as = "karma.favour.v1"
    amount: int

    def decide(self, d: Decision) -> None:
        for character in d.actors(self.who):
            move(d, character, "favour", -whole(self.amount, "N", 1), reason=d.reason)


class StrikeDisaster(_Movement):
    stored_as = "karma.disaster.v1"
    amount: int

    def decide(self, d: Decision) -> None:
        limit = DISASTER_AT.number(d.state)
        for c in d.actors(self.who):
            d.require(c.karma <= limit, "karma.no-disaster", name=c.name, balance=c.karma, at=limit)
            move(d, c, "disaster", whole(self.amount, "N", 1), reason=d.reason)


class AdjustKarma(_Movement):
    """Also for those who have left play: the books can always be put right."""

    stored_as = "karma.adjust.v1"
    amount: int
    secret: bool = False

    def decide(self, d: Decision) -> None:
        check_change(self.amount)
        audience = GM if self.secret else None
        for character in d.characters(self.who):
            move(d, character, "adjustment", self.amount, reason=d.reason, audience=audience)


class Gamble(Command):
    stored_as = "karma.gamble.v1"
    who: str
    expression: str

    def decide(self, d: Decision) -> None:
        for character in d.actors(self.who):
            d.emit(LuckTried(who=character.id), character.audience)
            audience = GM
            if "gambler" in character.feats and character.role == "pc":
                audience = player(character.player) if character.player else TABLE
            amount = rolled_amount(d, "gamble", self.expression, character, audience=audience)
            move(d, character, "gamble", amount, audience=audience)


class Wager(Command):
    """A lone stake is played against the house, which matches it."""

    stored_as = "karma.wager.v1"
    stakes: dict[str, int]
    winner: str

    def decide(self, d: Decision) -> None:
        stakes: dict[str | None, int] = {}
        for name, stake in self.stakes.items():
            if (who := _bettor(d, name)) in stakes:
                raise Refusal("karma.staked-twice", name=name)
            stakes[who] = whole(stake, Message("karma.stake-of", name=name), 1)
        players = [who for who in stakes if who]
        if not players:
            raise Refusal("karma.no-stake")
        winner = _bettor(d, self.winner)
        if len(stakes) == 1 or winner is None:
            stakes.setdefault(None, stakes[players[0]])
        if winner not in stakes:
            raise Refusal("karma.winner-staked-nothing", name=self.winner)
        public = any(d.state.character(who).role == "pc" for who in players)
        d.emit(WagerSettled(players=tuple(players), winner=winner), TABLE if public else GM)
        for who in players:
            amount = sum(stakes.values()) - stakes[who] if who == winner else -stakes[who]
            move(d, d.state.character(who), "wager", amount)


def _bettor(d: Decision, name: str) -> str | None:
    """None for the house, unless a character bears that name."""
    if spells(name, "word.house") and not d.state.named(name):
        return None
    return d.actor(name).id


class UseAgainstParty(Command):
    stored_as = "karma.against.v1"
    states_reason = True
    amount: int

    def decide(self, d: Decision) -> None:
        if not d.state.open_adventure:
            raise Refusal("story.no-adventure")
        d.emit(KarmaUsedAgainst(amount=whole(self.amount, "N", 1), reason=d.reason))
