"""A round, group by group. Points come back at the end of one's own turn, not at its start."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId, exact_word
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Options, Parameter, price
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.core.system import load_system
from edad.ledger.fights import offers, pools
from edad.ledger.fights.effects import (
    declare_action,
    perform,
    read_action,
    roll_saved,
    slots_of,
    with_effects,
)
from edad.ledger.fights.single import SingleFile, note_acted
from edad.ledger.fights.steps import check_target, mark, opponents, standing
from edad.ledger.fights.turns import Seat, seats
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.groups import waiting
from edad.ledger.systems.groups.order import (
    ambusher,
    as_stated,
    by_agility,
    follow_agility,
    place_of,
    sort_members,
)
from edad.ledger.systems.groups.waiting import POINTS

_POOLS = (*POINTS, "energy")
_POINTS = tuple(price(f"groups.key.{pool}") for pool in POINTS)
_ENERGY = price("groups.key.energy")
_ANY = with_effects("optional", *_POINTS, _ENERGY)
_SIGNATURES = {
    "attack": _ANY._replace(aim="one"),
    **dict.fromkeys(("instant", "move", "cast", "defend"), _ANY),
}


def _played_instant(fight: Fight, who: CharacterId) -> bool:
    return fight.fighters[who].marks.get("instant") == fight.round


def _is_instant(fight: Fight, intent: Intent, energy: dict[str, int]) -> bool:
    out_of_turn = intent.actor.id not in fight.may_act
    return intent.verb == "instant" or (out_of_turn and any(energy.values()))


def _warn_if_untimely(d: Decision, intent: Intent, points: dict[str, int]) -> None:
    """Out of turn, moves and magic are for a defence or an evasion."""
    spends = points.get("velocity") or points.get("celerity")
    guards = intent.verb == "defend" or exact_word(intent.verb, {"evade": "groups.evasion"})
    if spends and not guards and intent.actor.id not in d.fight.may_act:
        d.warn("groups.untimely", name=intent.actor.name)


def _is_at_once(intent: Intent) -> bool:
    """Anything else may wait for the points that it lacks."""
    return intent.reaction or intent.verb == "instant"


class Rounds(SingleFile):
    stack_word = "groups.fight.waiting"
    hint = "groups.hint"
    signatures = _SIGNATURES
    any_verb = _ANY

    def start_parameters(self, sides: Options, npcs: Options) -> Iterator[Parameter]:
        name = Message("groups.ask.ambush")
        yield Parameter("groups.key.ambush", "choice", options=sides, name=name)

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        ambush = read_keys(keys, d.system.words.labels("key", "ambush")).get("ambush")
        if order is None:
            follow_agility(d, d.fight.present(), follows=True)
            self.open(d, by_agility(d, ambusher(d, ambush)))
        elif ambush is None:
            self.open(d, as_stated(d, order))
        else:
            raise Refusal("groups.ambush-and-order")
        self.settle(d)

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        fight, who = d.fight, newcomer.id
        if [f.side for f in fight.fighters.values()].count(fight.fighters[who].side) == 1:
            follow_agility(d, [who], follows=True)
        if who in seats(fight) and all(who != other for other, _ in fight.former_sides):
            self.settle(d)
        else:
            self.place(d, who, place_of(d, who))

    def settle(self, d: Decision) -> None:
        pools.follow_sheets(d, {pool: pool for pool in _POOLS})
        waiting.drop_those_of_the_fallen(d)
        super().settle(d)

    def reorder(self, d: Decision, order: list[CharacterId]) -> None:
        super().reorder(d, as_stated(d, order))
        # A group that was cited by its own name has moved whole, and its members still sort.
        cited = {who for ids in d.resolved.values() for who in ids}
        follow_agility(d, filter(cited.__contains__, order), follows=False)

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        side = d.fight.fighters[who.id].side
        together = side == d.fight.fighters[after.id].side
        d.require(together, "groups.wait-in-group", name=who.name, side=side)
        super().wait(d, who, after)
        follow_agility(d, [who.id], follows=False)

    def round_ended(self, d: Decision) -> None:
        sort_members(d)

    def turn_began(self, d: Decision, seat: Seat) -> None:
        super().turn_began(d, seat)
        if waiting.resume(d, seat):
            note_acted(d)
            self.settle(d)

    def turn_ended(self, d: Decision, seat: Seat) -> None:
        pools.refill(d, seat, POINTS)

    def _checked(
        self, d: Decision, intent: Intent
    ) -> tuple[Intent, dict[str, int], dict[str, int]]:
        """The action, and its prices in energy and in points."""
        actor = intent.actor
        if not intent.reaction:
            self.check_turn(d, actor)
        intent = read_action(d, intent)
        check_target(intent)
        points = pools.read_prices(intent.keys, _POINTS)
        energy = pools.read_prices(intent.keys, [_ENERGY])
        pools.require_enough(d, actor, energy, "groups.no-energy")
        if _is_instant(d.fight, intent, energy):
            d.require(not _played_instant(d.fight, actor.id), "groups.one-instant", name=actor.name)
        else:
            _warn_if_untimely(d, intent, points)
        if _is_at_once(intent):
            pools.require_enough(d, actor, points, "groups.cannot-wait")
        else:
            points = waiting.require_stock(d, actor, points)
        return intent, energy, points

    def preview(self, d: Decision, intent: Intent) -> Preview:
        intent, energy, points = self._checked(d, intent)
        return Preview(pools.priced(d, points | energy), slots_of(intent.keys))

    def act(self, d: Decision, intent: Intent) -> None:
        intent, energy, points = self._checked(d, intent)
        who = intent.actor.id
        if _is_instant(d.fight, intent, energy):
            mark(d, who, {"instant": d.fight.round})
        if not intent.reaction:
            note_acted(d)
        action = declare_action(d, intent)
        pools.pay(d, who, energy)
        if (debt := pools.pay(d, who, points)) and not _is_at_once(intent):
            waiting.put_off(d, action, debt)
        else:
            perform(d, action)

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        roll_saved(d, actor, action)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        """Each is at the smallest price, and needs no waiting."""
        state, fight = d.state, d.fight

        def paid(who: CharacterId, verb: str, pool: str, *, aimed: bool) -> Iterator[Offer]:
            if state.character(who).known and pools.left(fight, who, pool):
                foes, reaction = opponents(state, who) if aimed else (), who not in fight.may_act
                yield offers.action(d, who, verb, foes, {pool: "1"}, reaction=reaction)

        for who in fight.may_act:
            yield from paid(who, "attack", "rapidity", aimed=True)
            yield from paid(who, "move", "velocity", aimed=False)
            yield from paid(who, "cast", "celerity", aimed=True)
            yield from paid(who, "instant", "energy", aimed=True)
            yield offers.passing(d, who)
        if fight.may_act:
            for who in standing(state):
                if who not in fight.may_act:
                    yield from paid(who, "defend", "rapidity", aimed=False)
                    yield from paid(who, "instant", "energy", aimed=True)
            yield offers.NEXT

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        return pools.shown(fight, who, _POOLS)

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who is None:
            return []
        name = load_system(state.system).words.name
        notes = [Message("groups.instant-played")] if _played_instant(fight, who.id) else []
        for action in fight.stack:
            if action.actor == who.id and (debt := waiting.owed(fight, action)):
                points = [Joined([name("resource", pool), n]) for pool, n in debt.items()]
                notes.append(Message("groups.owes", verb=name("action", action.verb), debt=points))
        return notes
