"""A pass: a card is drawn, then the sides answer each other until two pass in a row.

While one is open the fight is marked with its `holder`, who drew and has yet to move, or else with
the `side` that moved last, the side that it `attacked`, and whether it `passed`.
"""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Parameter, price
from edad.ledger.core.parts.fights import FightRules, Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Mark
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights import offers, pools
from edad.ledger.fights.conditions import count_turn
from edad.ledger.fights.effects import (
    complete,
    declare_action,
    read_action,
    roll_saved,
    slots_of,
    with_effects,
)
from edad.ledger.fights.steps import (
    change_resource,
    check_target,
    is_up,
    keep_faces,
    mark,
    opponents,
    other_targets,
    remark,
    set_turn,
    standing,
)
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.deck import cards
from edad.ledger.systems.deck.events import CardDrawn

# Each pool, with the stat that fills it once, for the whole fight.
_POOLS = {"lucidity": "lucidity", "pool": "dice"}
_COST = price("rule.key.cost", least=1)._replace(default="1")
_PRICES = tuple(price(f"deck.key.{pool}") for pool in _POOLS)
_SIGNATURES = {"attack": with_effects("one", _COST, *_PRICES)}


def _note_pass(d: Decision, **facts: Mark | None) -> None:
    """With no facts, the pass is over."""
    mark(d, None, dict.fromkeys(("holder", "side", "attacked", "passed")) | facts)


def _with_initiative(state: State, fight: Fight) -> list[CharacterId]:
    up = [who for who in fight.order if is_up(state, who)]
    if "side" in fight.marks:
        return [who for who in up if fight.fighters[who].side != fight.marks["side"]]
    return [who for who in up if who == fight.marks.get("holder")]


def _suggested(fight: Fight) -> str | None:
    """The side attacked, when another could answer too."""
    sides = {fight.fighters[who].side for who in fight.may_act}
    return next((s for s in sides if s == fight.marks.get("attacked") and len(sides) > 1), None)


def _drawing(state: State, fight: Fight) -> Offer:
    """A table that draws real cards says whose came up."""
    if not (deck := cards.in_deck(state, fight)):
        return offers.NEXT
    owners = tuple((who, state.character(who).name) for who in deck)
    options, name = (("any", Message("deck.ask.any")), *owners), Message("deck.ask.card")
    card = Parameter("deck.key.card", "choice", default="any", options=options, name=name)
    return offers.NEXT._replace(name=Message("deck.ask.draw"), parameters=[card])


def _resolve_stack(d: Decision) -> None:
    for action in reversed(list(d.fight.stack)):
        complete(d, action)


class Passes(FightRules):
    order_word = "deck.fight.fighters"
    hint = "deck.hint"
    has_an_order = False
    signatures = _SIGNATURES
    any_verb = with_effects("optional", _COST, *_PRICES)

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        if order is not None:
            d.warn("deck.no-order")
        set_turn(d, round=1, order=order or d.fight.present())
        cards.deal(d)
        self.settle(d)

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        cards.deal(d)
        self.settle(d)

    def settle(self, d: Decision) -> None:
        fight = d.fight
        pools.follow_sheets(d, _POOLS)
        order = list(dict.fromkeys([*filter(fight.holds, fight.order), *fight.present()]))
        set_turn(d, order=order)
        may_act = _with_initiative(d.state, fight)
        if not may_act and fight.marks.keys() & {"holder", "side"}:
            _note_pass(d)
            remark(d, "deck.nobody-answers")
        set_turn(d, may_act=may_act)

    def reorder(self, d: Decision, order: list[CharacterId]) -> None:
        raise Refusal("deck.no-reordering")

    def _check_initiative(self, d: Decision, who: Character) -> None:
        fight = d.fight
        if not fight.may_act:
            raise Refusal("deck.draw-first")
        if who.id not in fight.may_act:
            names = [d.state.character(other).name for other in fight.may_act]
            key = "deck.not-the-holder" if "holder" in fight.marks else "deck.not-an-opponent"
            raise Refusal(key, name=who.name, names=names)

    def _checked(self, d: Decision, intent: Intent) -> tuple[Intent, str, int, dict[str, int]]:
        """The play, the pile and the number of cards that it takes, and its other prices."""
        actor, fight = intent.actor, d.fight
        if not intent.reaction:
            self._check_initiative(d, actor)
        intent = read_action(d, intent)
        check_target(intent)
        cost = _COST.number(intent.keys.get("cost", 1))
        if "cost" in intent.keys:
            intent.keys["cost"] = str(cost)
        pile = "reactions" if intent.reaction else "cards"
        held = pools.left(fight, actor.id, pile)
        key = "deck.too-few-reactions" if intent.reaction else "deck.too-few-cards"
        d.require(cost <= held, key, name=actor.name, cost=cost, held=held)
        prices = pools.read_prices(intent.keys, _PRICES)
        pools.require_enough(d, actor, prices, "deck.too-dear")
        return intent, pile, min(cost, held), prices

    def preview(self, d: Decision, intent: Intent) -> Preview:
        intent, pile, cost, prices = self._checked(d, intent)
        return Preview(pools.priced(d, {pile: cost, **prices}), slots_of(intent.keys))

    def act(self, d: Decision, intent: Intent) -> None:
        actor, fight = intent.actor, d.fight
        intent, pile, cost, prices = self._checked(d, intent)
        # The faces typed with a play are its own, whatever is resolved before it.
        keep_faces(d, actor, intent.target, slots_of(intent.keys))
        if intent.reaction or self._clear_the_stack_for(d, intent):
            declare_action(d, intent, public=("cost",), faces_kept=True)
            change_resource(d, pile, {actor.id: -cost}, public=not intent.reaction)
            pools.pay(d, actor.id, prices)
            if not intent.reaction:
                attacked = fight.fighters[intent.target.id].side if intent.target else None
                _note_pass(d, side=fight.fighters[actor.id].side, attacked=attacked)
        self.settle(d)

    def _clear_the_stack_for(self, d: Decision, play: Intent) -> bool:
        """False if what it resolves makes the play pointless.

        That is no refusal, which would throw away dice that have been seen.
        """
        _resolve_stack(d)
        if play.actor.down:
            remark(d, "deck.felled-first", play.actor)
        elif (
            play.target
            and all(c.down for c in (play.target, *other_targets(d)))
            and "heal" not in play.keys
        ):
            remark(d, "deck.target-fell-first", play.actor, play.target)
        else:
            return True
        return False

    def pass_turn(self, d: Decision, who: Character) -> None:
        self._check_initiative(d, who)
        _resolve_stack(d)
        if not who.down:
            remark(d, "fight.turn.passes", who)
        if "passed" in d.fight.marks:
            _note_pass(d)
            remark(d, "deck.pass-ends")
        else:
            _note_pass(d, side=d.fight.fighters[who.id].side, passed=True)
        self.settle(d)

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        fight = d.fight
        card = read_keys(keys, d.system.words.labels("key", "card")).get("card")
        if fight.may_act:
            raise Refusal(
                "deck.pass-open", names=[d.state.character(w).name for w in fight.may_act]
            )
        owner = None if card is None else cards.stated(d, card)
        _resolve_stack(d)
        if owner and owner.down:
            remark(d, "deck.card-set-aside", owner)
        elif cards.in_deck(d.state, fight):
            owner = owner or cards.at_random(d)
            d.emit(CardDrawn(who=owner.id))
            _note_pass(d, holder=owner.id)
        elif standing(d.state):
            count_turn(d, *fight.present())
            cards.next_round(d)
        self.settle(d)

    def has_begun(self, fight: Fight, who: CharacterId) -> bool:
        """Nobody has a turn, so conditions count whole rounds. One begins with its first card."""
        return any("cards" in fighter.resources for fighter in fight.fighters.values())

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        roll_saved(d, actor, action)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        state, fight = d.state, d.fight
        side = _suggested(fight)
        for who in sorted(fight.may_act, key=lambda who: fight.fighters[who].side != side):
            yield offers.action(d, who, "attack", opponents(state, who))
            yield offers.passing(d, who)
        # A reaction is allowed at any moment, and suggested when there is something to react to.
        for who in standing(state) if fight.may_act or fight.stack else ():
            yield offers.action(d, who, "attack", opponents(state, who), reaction=True)
        if not fight.may_act and (fight.stack or standing(state)):
            yield _drawing(state, fight)

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        """The Action cards that one holds lie face up, even an NPC's."""
        private = pools.shown(fight, who, ("undrawn", "reactions", *_POOLS))
        return {"cards": pools.left(fight, who.id, "cards"), **private}

    def facts(self, state: State, fight: Fight) -> dict[str, object]:
        return {"deck": self._size(state, fight), "suggested": _suggested(fight)}

    def _size(self, state: State, fight: Fight) -> int | None:
        known = all(state.character(who).known for who in standing(state))
        return sum(cards.in_deck(state, fight).values()) if known else None

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who:
            surprised = fight.round == 1 and fight.fighters[who.id].surprised
            return [Message("word.surprised")] if surprised else []
        size, side = self._size(state, fight), _suggested(fight)
        notes = [] if size is None else [Message("deck.size", count=size)]
        if "passed" in fight.marks:
            notes.append(Message("deck.one-more-pass"))
        return [*notes, Message("deck.suggested", side=side)] if side else notes
