"""Turns from the highest initiative to the lowest. Nothing else is checked."""

from collections.abc import Iterator
from decimal import Decimal

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.dice.rolling import Throw
from edad.ledger.fights import offers
from edad.ledger.fights.effects import (
    declare_action,
    perform,
    read_action,
    roll_saved,
    slots_of,
    with_effects,
)
from edad.ledger.fights.single import SingleFile, note_acted
from edad.ledger.fights.steps import mark, opponents
from edad.ledger.fights.turns import Seat, outranks, seats
from edad.ledger.messages import Message
from edad.ledger.systems.classic.events import ClassicConditionsWaned
from edad.ledger.systems.classic.options import EACH_ROUND

_SIGNATURES = {"attack": with_effects("one")}


def _score(fight: Fight, who: CharacterId) -> Amount | None:
    """None when the GM gave the place, or when the viewer may not know."""
    score = fight.fighters[who].marks.get("initiative")
    return exact(Decimal(score)) if isinstance(score, str) else None


def _roll(d: Decision, character: Character, expression: str | None = None) -> Amount:
    usual = d.system.sheets.shown_stats(d.state, character)["initiative"]
    throw = Throw(d, "initiative", expression or str(usual), character)
    throw.record()
    mark(d, character.id, {"initiative": str(throw.total)}, character.audience)
    return throw.total


def _rolled_order(d: Decision, fighters: list[CharacterId]) -> list[CharacterId]:
    scores = {who: _roll(d, d.state.character(who)) for who in fighters}
    return sorted(scores, key=lambda who: -scores[who])


class Initiative(SingleFile):
    hint = "classic.hint"
    signatures = _SIGNATURES
    any_verb = with_effects("optional")
    waned = ClassicConditionsWaned
    join_parameters = (Parameter("classic.stat.initiative", "dice"),)

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        self.open(d, _rolled_order(d, d.fight.present()) if order is None else order)

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        fight, who = d.fight, newcomer.id
        stated = read_keys(keys, d.system.words.labels("stat", "initiative")).get("initiative")
        if all(_score(fight, seat) is None for seat in seats(fight)):
            d.warn("classic.joins-last")
            self.place(d, who, lambda _: False)
            return
        own = _roll(d, newcomer, stated and str(d.system.sheets.read_stat("initiative", stated)))

        def goes_before(other: Seat) -> bool:
            score = _score(fight, other)
            if score is None or not fight.holds(other):
                return False
            return outranks(fight, who, other, own - score)

        self.place(d, who, goes_before)

    def _checked(self, d: Decision, intent: Intent) -> Intent:
        if not intent.reaction:
            self.check_turn(d, intent.actor)
        return read_action(d, intent)

    def preview(self, d: Decision, intent: Intent) -> Preview:
        return Preview(slots=slots_of(self._checked(d, intent).keys))

    def act(self, d: Decision, intent: Intent) -> None:
        perform(d, declare_action(d, self._checked(d, intent)))
        if not intent.reaction:
            note_acted(d)

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        mark(d, who.id, {"initiative": None}, who.audience)
        super().wait(d, who, after)

    def round_ended(self, d: Decision) -> None:
        if EACH_ROUND.is_on(d.state):
            rolled = _rolled_order(d, d.fight.present())
            mark(d, None, {"seats": tuple(dict.fromkeys([*rolled, *seats(d.fight)]))})

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        roll_saved(d, actor, action)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        for who in d.fight.may_act:
            if d.state.character(who).known:
                yield offers.action(d, who, "attack", opponents(d.state, who))
            yield from (offers.passing(d, who), offers.NEXT)

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        score = _score(fight, who.id) if who else None
        return [] if score is None else [Message("classic.initiative", score=score)]
