"""The round: each player character has a turn, and each side's NPCs share one."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes, read_keys
from edad.ledger.core.names import CharacterId, pick
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Options, Parameter
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.core.system import System
from edad.ledger.fights import engagement, offers
from edad.ledger.fights.pools import priced
from edad.ledger.fights.steps import mark, marked, remark
from edad.ledger.fights.turns import Rotation, Seat, active, check_plays_later, is_past, seats
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import actions, budget, choices, seating, sheet
from edad.ledger.systems.event.events import PlayResumed, is_paused
from edad.ledger.systems.event.guards import GUARDS, check_guard, drop_guards, guard
from edad.ledger.systems.event.keys import KEYS, SLOTS
from edad.ledger.systems.event.ranges import check_not_paused
from edad.ledger.systems.event.weapons import options_of, read_values, value_names

_SIGNATURES = actions.ACTIONS | GUARDS
_SEATING_KEYS = ("important", "first")


class Turns(Rotation):
    stack_word = "event.fight.guards"
    hint = "event.hint"
    guards = ("defend",)
    signatures = _SIGNATURES
    join_parameters = tuple(
        Parameter(f"event.key.{key}", "yes-no", name=Message(f"event.ask.joins-{key}"))
        for key in _SEATING_KEYS
    )

    def members(self, fight: Fight, seat: Seat) -> list[CharacterId]:
        return [who for who in seating.sitters(fight, seat) if fight.holds(who)]

    def able(self, state: State, fight: Fight, seat: Seat | None) -> list[CharacterId]:
        """One who passes leaves a shared turn to the others."""
        playing = seat is not None and seat == active(fight) and not is_past(fight, seat)
        passed = marked(fight.marks, "passed") if playing else ()
        return [who for who in super().able(state, fight, seat) if who not in passed]

    def start_parameters(self, sides: Options, npcs: Options) -> Iterator[Parameter]:
        for key, options in (("important", npcs), ("first", sides)):
            name = Message(f"event.ask.{key}")
            asked = Parameter(f"event.key.{key}", "several", options=options, name=name)
            yield from [asked] if options else []

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        fight = d.fight
        keys = read_keys(keys, d.system.words.labels("key", *_SEATING_KEYS))
        alone = {who for who, fighter in fight.fighters.items() if not fighter.npc}
        for character in d.actors(keys["important"]) if "important" in keys else ():
            if not fight.holds(character.id):
                raise Refusal("fight.not-in", name=character.name)
            alone.add(character.id)
        if order is not None and "first" in keys:
            raise Refusal("event.first-and-order")
        sides = [(fighter.side, fighter.side) for fighter in fight.fighters.values()]
        named = keys["first"].split(",") if "first" in keys else []
        first = [pick("side", text.strip(), sides, dict(sides)) for text in named]
        if any(fighter.surprised for fighter in fight.fighters.values()):
            d.warn("event.surprise")
        if is_paused(d.state):
            d.emit(PlayResumed())
        if order is None:
            self.open(d, seating.rolled_order(d, alone, first))
        else:
            self.open(d, seating.given_order(d, order, alone))

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        fight, who = d.fight, newcomer.id
        keys = read_keys(keys, d.system.words.labels("key", *_SEATING_KEYS))
        important, first = (is_yes(keys.get(key, "no"), key) for key in _SEATING_KEYS)
        if seating.seat_of(fight, who):
            if keys:
                d.warn("event.keeps-place", name=newcomer.name)
            self.settle(d)
        elif important or not fight.fighters[who].npc:
            seating.roll_initiative(d, newcomer)
            self.place(d, who, lambda other: seating.comes_before(fight, who, other))
        elif (seat := seating.sit_with_side(d, who)) in seats(fight):
            self.settle(d)
        else:
            if not first:
                seating.note_trailing(d, seat)
            self.place(d, seat, lambda _: first)

    def _in_time(self, d: Decision, intent: Intent) -> Intent:
        """The same with its verb by its id, if this is a moment for it."""
        name, on_turn = intent.actor.name, intent.actor.id in d.fight.may_act
        verb = self.read_verb(d.system, intent.verb)
        check_not_paused(d)
        if verb in GUARDS or verb == actions.INTERRUPT:
            d.require(not on_turn, "event.no-defence-on-turn", name=name)
            if not (intent.reaction or on_turn):
                raise Refusal("event.defence-is-a-reaction", name=name, verb=verb)
        elif intent.reaction:
            d.require(False, "event.only-defences", name=name)
        else:
            self.check_turn(d, intent.actor)
        return intent._replace(verb=verb)

    def preview(self, d: Decision, intent: Intent) -> Preview:
        intent = self._in_time(d, intent)
        if intent.verb not in GUARDS:
            return actions.preview(d, intent)
        check_guard(d, intent)
        return Preview(priced(d, {"defences": 1}))

    def act(self, d: Decision, intent: Intent) -> None:
        intent = self._in_time(d, intent)
        (guard if intent.verb in GUARDS else actions.perform)(d, intent)

    def check_saved(self, d: Decision, owner: Character, keys: dict[str, str]) -> None:
        chosen = {id: text for id, text in keys.items() if id in KEYS and KEYS[id].options}
        read_values(d, owner, chosen, *chosen)

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        actions.roll_saved(d, actor, action)

    def pass_turn(self, d: Decision, who: Character) -> None:
        check_not_paused(d)
        self.check_turn(d, who, "fight.not-theirs-to-pass")
        remark(d, "fight.turn.passes", who)
        mark(d, None, {"passed": (*marked(d.fight.marks, "passed"), who.id)})
        self.settle(d)

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        check_not_paused(d)
        super().next(d, keys)

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        check_not_paused(d)
        fight = d.fight
        seat, other = seating.seat_of(fight, who.id), seating.seat_of(fight, after.id)
        assert seat is not None and other is not None
        sitters = seating.sitters(fight, seat)
        begun = any(len(budget.free_slots(fight, each)) < len(SLOTS) for each in sitters)
        if is_past(fight, seat) or begun or set(sitters) & set(marked(fight.marks, "passed")):
            raise Refusal("event.too-late-to-wait", name=who.name)
        check_plays_later(fight, who, seat, other)
        remark(d, "event.side-waits" if len(sitters) > 1 else "event.waits", who, after)
        mark(d, who.id, {"initiative": None})
        self.put_after(d, seat, other)

    def settle(self, d: Decision) -> None:
        engagement.release_the_fallen(d)
        drop_guards(d, every=False)
        super().settle(d)

    def turn_began(self, d: Decision, seat: Seat) -> None:
        # A turn that gave way has not ended, yet its attacks are no longer to come.
        drop_guards(d, every=True)

    def turn_ended(self, d: Decision, seat: Seat) -> None:
        drop_guards(d, every=True)
        mark(d, None, {"passed": None})

    def round_ended(self, d: Decision) -> None:
        for who in d.fight.fighters:
            mark(d, who, {"spent": None})
        seating.regroup(d)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        if is_paused(d.state) or not d.fight.may_act:
            return
        for character in map(d.state.character, d.fight.may_act):
            yield from choices.actions(d, character) if character.known else ()
        yield from choices.reactions(d)
        yield offers.NEXT

    def options(
        self, d: Decision, actor: Character, verb: str, key: str
    ) -> list[tuple[str, object]]:
        return options_of(d.system, actor, key)

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        held = {
            **{slot: int(slot in budget.free_slots(fight, who.id)) for slot in SLOTS},
            "defences": budget.defences_left(fight, who.id),
            "focus": sheet.focus(who),
        }
        return {key: amount if who.known else None for key, amount in held.items()}

    def facts(self, state: State, fight: Fight) -> dict[str, object]:
        return {"phase": "exposition" if is_paused(state) else "free" if fight.over else "combat"}

    def key_names(self, system: System, action: Action) -> list[object]:
        own = {key: value for key, value in action.keys.items() if key in KEYS}
        riders = {key: value for key, value in action.keys.items() if key not in KEYS}
        shared = super().key_names(system, action.model_copy(update={"keys": riders}))
        return [*value_names(system, own), *shared]

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who is None:
            return [Message("event.note.paused")] if is_paused(state) else []
        foes = [state.character(foe).name for foe in engagement.engaged_with(fight, who.id)]
        return [Message("event.note.engaged", foes=foes)] if foes else []
