"""The round: all declare in order, and then it is resolved in that order."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import BONUS, Options, Parameter
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.core.system import System
from edad.ledger.fights import engagement, offers
from edad.ledger.fights.conditions import count_turn
from edad.ledger.fights.steps import counted, mark, opponents, remark, standing
from edad.ledger.fights.turns import Rotation, active, check_plays_later, is_past, seats
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.percentile import actions, contact, declaring, initiative, sheet
from edad.ledger.systems.percentile.actions import OFFENCES, RULES
from edad.ledger.systems.percentile.resolving import lose, resolve_round, roll_saved

# The keys that read as a figure with its unit.
_WORDED = ("distance", "cost", "essence", "chance", "bonus")


class Rounds(Rotation):
    stack_word = "percentile.fight.declared"
    hint = "percentile.hint"
    guards = actions.DEFENCES
    rolls_guards = True
    signatures = actions.SIGNATURES
    # A condition must still hold when the round is resolved, so it is counted after that.
    waned = None
    join_parameters = (BONUS._replace(name=Message("percentile.ask.modifier")),)

    def start_parameters(self, sides: Options, npcs: Options) -> Iterator[Parameter]:
        for side, name in sides:
            title = Message("percentile.ask.modifier-of", side=name)
            yield BONUS._replace(label=f"{BONUS.label}:{side}", name=title)

    def start(self, d: Decision, order: list[CharacterId] | None, keys: dict[str, str]) -> None:
        fight = d.fight
        typed = read_keys(keys, d.system.words.labels("key", "bonus")).get("bonus")
        if order is not None and typed is not None:
            raise Refusal("percentile.bonus-and-order")
        if order is None:
            modifiers = {} if typed is None else initiative.read_modifiers(d, typed)
            if typed is None and any(fighter.surprised for fighter in fight.fighters.values()):
                d.warn("percentile.surprise")
            scores = {
                who: initiative.roll(d, d.state.character(who), modifiers.get(who, 0))
                for who in fight.present()
            }
            order = sorted(scores, key=lambda who: -scores[who])
        mark(d, None, {"usual": tuple(order)})
        self.open(d, order)

    def join(self, d: Decision, newcomer: Character, keys: dict[str, str]) -> None:
        fight, who = d.fight, newcomer.id
        modifier = whole(
            read_keys(keys, d.system.words.labels("key", "bonus")).get("bonus", 0), "bonus"
        )
        if who in seats(fight):
            if keys:
                d.warn("percentile.keeps-place", name=newcomer.name)
            self.settle(d)
            return
        if any(initiative.score(fight, seat) is not None for seat in seats(fight)):
            initiative.roll(d, newcomer, modifier)
        else:
            d.warn("percentile.joins-last", name=newcomer.name)
        behind = initiative.rank(d, who)
        self.place(d, who, lambda other: other in behind)

    def _check_moment(self, d: Decision, intent: Intent) -> None:
        if intent.reaction:
            d.require(False, "percentile.no-reactions", name=intent.actor.name)
        else:
            self._check_declares(d, intent.actor)

    def preview(self, d: Decision, intent: Intent) -> Preview:
        self._check_moment(d, intent)
        return declaring.preview(d, intent)

    def act(self, d: Decision, intent: Intent) -> None:
        self._check_moment(d, intent)
        declaring.announce(d, intent)

    def roll_saved(self, d: Decision, actor: Character, action: Action) -> None:
        roll_saved(d, actor, action)

    def has_begun(self, fight: Fight, who: CharacterId) -> bool:
        return is_past(fight, who)

    def pass_turn(self, d: Decision, who: Character) -> None:
        self._check_declares(d, who)
        remark(d, "fight.turn.passes", who)
        self.advance(d)

    def _check_declares(self, d: Decision, who: Character) -> None:
        if not d.fight.may_act:
            raise Refusal("percentile.all-declared")
        self.check_turn(d, who, "percentile.not-declaring")

    def wait(self, d: Decision, who: Character, after: Character) -> None:
        fight = d.fight
        if is_past(fight, who.id) or actions.declared_verbs(fight, who.id):
            raise Refusal("percentile.too-late-to-wait", name=who.name)
        check_plays_later(fight, who, who.id, after.id)
        remark(d, "fight.turn.waits", who, after)
        self.put_after(d, who.id, after.id)

    def next(self, d: Decision, keys: dict[str, str]) -> None:
        read_keys(keys, {})
        for who in d.fight.may_act:
            remark(d, "percentile.has-declared", d.state.character(who))
        if standing(d.state):
            self.advance(d)
        else:
            self.round_ended(d)

    def round_ended(self, d: Decision) -> None:
        resolve_round(d, seats(d.fight))
        count_turn(d, *d.fight.present())
        engagement.release_the_fallen(d)
        mark(d, None, {"seats": tuple(initiative.usual_order(d.fight))})

    def settle(self, d: Decision) -> None:
        fight = d.fight
        engagement.release_the_fallen(d)
        for action in [a for a in fight.stack if not fight.holds(a.actor)]:
            lose(d, action)
        seat = active(fight)
        to_come = any(who != seat and not is_past(fight, who) for who in standing(d.state))
        if to_come or self.able(d.state, fight, seat):
            super().settle(d)
            return
        # The last to declare is gone, and only the GM has the round resolved.
        self._go_past(d, [seat] if seat else [])
        mark(d, None, {"active": None})
        self._publish(d)

    def suggestions(self, d: Decision) -> Iterator[Offer]:
        for who in d.fight.may_act:
            if d.state.character(who).known:
                yield from (_usual(d, who, verb) for verb in RULES)
        if d.fight.stack or standing(d.state):
            yield offers.NEXT

    def resources(self, state: State, fight: Fight, who: Character) -> dict[str, Amount | None]:
        held = {"actions": actions.actions_left(fight, who.id), "essence": sheet.essence(who)}
        return {key: amount if who.known else None for key, amount in held.items()}

    def key_names(self, system: System, action: Action) -> list[object]:
        worded = {key: value for key, value in action.keys.items() if key in _WORDED}
        plain = action.model_copy(
            update={"keys": {k: v for k, v in action.keys.items() if k not in worded}}
        )
        return [
            *super().key_names(system, plain),
            *(Message(f"percentile.unit.{key}", value=int(value)) for key, value in worded.items()),
        ]

    def notes(self, state: State, fight: Fight, who: Character | None) -> list[Message]:
        if who is None:
            waiting = not fight.may_act and standing(state)
            return [Message("percentile.note.all-declared")] if waiting else []
        if who.down:
            return []
        marks = fight.fighters[who.id].marks
        found = [Message(f"percentile.note.{key}") for key in ("aim", "exposed") if key in marks]
        if owed := counted(fight, who.id, "owed"):
            found.append(Message("percentile.note.casting", owed=owed))
        elif "casting" in marks:
            found.append(Message("percentile.note.finishing"))
        name = {other: state.character(other).name for other in standing(state)}
        if foes := [name[id] for id in engagement.engaged_with(fight, who.id) if id in name]:
            found.append(Message("percentile.note.engaged", foes=foes))
        behind: dict[int, list[str]] = {}
        for id in filter(name.__contains__, contact.away_from(fight, who.id)):
            behind.setdefault(contact.gap(fight, id, who.id), []).append(name[id])
        found += (Message("percentile.note.away", metres=m, foes=f) for m, f in behind.items())
        return found


def _usual(d: Decision, who: CharacterId, verb: str) -> Offer:
    """A move goes as far as it can, and a blow is a shot when no foe is within reach."""
    fight, metres = d.fight, RULES[verb].metres
    keys = {"distance": str(metres)} if metres else {}
    foes = opponents(d.state, who) if verb in OFFENCES else []
    near = [foe for foe in foes if contact.gap_as_declared(fight, who, foe) <= metres]
    if verb == "charge":
        near = [foe for foe in near if not contact.in_contact(fight, who, foe)]
    elif foes and not near:
        keys["ranged"] = "yes"
    return offers.action(d, who, verb, near or foes, keys)
