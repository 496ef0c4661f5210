"""The steps that every system builds its fights from. Each knows who may see what it emits."""

from collections.abc import Collection, Iterable, Mapping

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Mark
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.dice.rolling import type_ahead
from edad.ledger.dice.saves import save_dice
from edad.ledger.fights.events import (
    ActionDeclared,
    ActionDetailed,
    ActionResolved,
    FighterLeft,
    FightMarked,
    ResourceChanged,
    RuleApplied,
    TurnSet,
)
from edad.ledger.refusal import Refusal

# What anyone at the table hears or sees of an NPC's action.
_PUBLIC_KEYS = ("name", "text", "distance")


def is_up(state: State, who: CharacterId) -> bool:
    """In the fight, and on their feet."""
    return state.fight is not None and state.fight.holds(who) and not state.character(who).down


def standing(state: State) -> list[CharacterId]:
    """In the order in which they were named."""
    present = state.fight.present() if state.fight else ()
    return [who for who in present if not state.character(who).down]


def opponents(state: State, who: CharacterId) -> list[CharacterId]:
    fighters = state.fight.fighters if state.fight else {}
    return [other for other in standing(state) if fighters[other].side != fighters[who].side]


def allies(fight: Fight, who: CharacterId) -> list[CharacterId]:
    """Everyone present on a fighter's side, up or down, that fighter included."""
    side = fight.fighters[who].side
    return [other for other in fight.present() if fight.fighters[other].side == side]


def aimed_at(d: Decision, action: Action) -> list[Character]:
    return [d.state.character(who) for who in action.targets]


def other_targets(d: Decision) -> list[Character]:
    """The targets after the first, of the action being declared."""
    return [d.state.character(who) for who in d.riders.get("others", "").split(",") if who]


def sole(targets: list[Character]) -> Character | None:
    """Whom a roll is said to be against: nobody, if it serves for several."""
    return targets[0] if len(targets) == 1 else None


def within_reach(d: Decision, action: Action) -> list[Character]:
    """The targets that an action which has waited still has. Only healing reaches the fallen."""
    fit = (who for who in aimed_at(d, action) if not who.down or "heal" in action.keys)
    return [who for who in fit if d.fight.holds(who.id)]


def is_possible(d: Decision, action: Action) -> bool:
    """Whether an action that has waited still has its actor and a target."""
    return (not action.target or bool(within_reach(d, action))) and is_up(d.state, action.actor)


def check_target(intent: Intent) -> None:
    """For the systems in which an action may wait, and is lost on a target that is down."""
    if intent.target and intent.target.down and "heal" not in intent.keys:
        raise Refusal("fight.target-down", name=intent.target.name)


def needs_target(d: Decision, verb: str) -> Refusal:
    return Refusal("fight.needs-target", action=d.system.words.name("action", verb))


def standing_target(d: Decision, intent: Intent) -> Character:
    """The target of a blow: someone else, who is up."""
    if (target := intent.target) is None or target is intent.actor:
        raise needs_target(d, intent.verb)
    if target.down:
        raise Refusal("fight.target-down", name=target.name)
    return target


def set_turn(
    d: Decision,
    *,
    round: int | None = None,
    order: Iterable[CharacterId] | None = None,
    may_act: Iterable[CharacterId] | None = None,
) -> None:
    """Tells the table where the fight stands, if that has changed."""
    fight = d.fight
    turn = TurnSet(
        round=fight.round if round is None else round,
        order=tuple(fight.order if order is None else order),
        may_act=tuple(fight.may_act if may_act is None else may_act),
    )
    if (turn.round, [*turn.order], [*turn.may_act]) != (fight.round, fight.order, fight.may_act):
        d.emit(turn)


def declare(
    d: Decision,
    actor: Character,
    verb: str,
    target: Character | None = None,
    keys: Mapping[str, str] | None = None,
    *,
    reaction: bool = False,
    slots: Iterable[tuple[str, str]] | None = (),
    public: Collection[str] = _PUBLIC_KEYS,
    secret: Collection[str] = (),
) -> Action:
    """Puts an action on the stack with its riders, and calls `keep_faces` unless `slots` is None.

    The table sees a PC's keys unless they are `secret`, and an NPC's only if they are `public`.
    """
    keys = {**(keys or {}), **d.riders}
    shown = {
        key: value
        for key, value in keys.items()
        if key not in secret and (actor.audience == TABLE or key in (*public, "others"))
    }
    action = Action(
        entry=d.entry,
        actor=actor.id,
        verb=verb,
        target=target.id if target else None,
        reaction=reaction,
        keys=shown,
    )
    d.emit(ActionDeclared(action=action))
    if hidden := {key: value for key, value in keys.items() if key not in shown}:
        d.emit(ActionDetailed(keys=hidden))
    if slots is not None:
        keep_faces(d, actor, target, slots)
    return d.fight.stack[-1]


def keep_faces(
    d: Decision, actor: Character, target: Character | None, slots: Iterable[tuple[str, str]]
) -> None:
    """Keeps the faces typed with an action: those of its `slots`, then each target's save."""
    type_ahead(d, actor, slots)
    if target and "save" in d.riders:
        action = Action(entry="", actor=actor.id, verb="", target=target.id, keys=d.riders)
        for saver in aimed_at(d, action):
            type_ahead(d, saver, [("save", save_dice(d, saver, action))])


def resolve(d: Decision, action: Action, *, lost: bool = False) -> None:
    """Takes an action off the stack, once its rolls are made."""
    d.emit(ActionResolved(entry=action.entry, actor=action.actor, verb=action.verb, lost=lost))


def change_resource(
    d: Decision, resource: str, changes: Mapping[CharacterId, Amount], *, public: bool = False
) -> None:
    """An NPC's resources are the GM's, unless they lie on the table for all to see."""
    for audience in (TABLE, GM):
        seen = {
            who: exact(change)
            for who, change in changes.items()
            if change and (TABLE if public else d.state.character(who).audience) == audience
        }
        if seen:
            d.emit(ResourceChanged(resource=resource, changes=seen), audience)


def mark(
    d: Decision,
    who: CharacterId | None,
    marks: Mapping[str, Mark | None],
    audience: Audience = TABLE,
) -> None:
    """Notes facts about a fighter or the fight. Those already noted are not repeated."""
    held = d.fight.fighters[who].marks if who else d.fight.marks
    if changed := {key: value for key, value in marks.items() if held.get(key) != value}:
        d.emit(FightMarked(who=who, marks=changed), audience)


def marked(marks: Mapping[str, Mark], key: str) -> tuple[str, ...]:
    """A mark that lists things. It is empty until it is made."""
    listed = marks.get(key, ())
    return listed if isinstance(listed, tuple) else ()


def counted(fight: Fight, who: CharacterId, key: str) -> int:
    """A fighter's mark that counts something. It is 0 until it is made."""
    count = fight.fighters[who].marks.get(key, 0)
    return count if isinstance(count, int) else 0


def remark(
    d: Decision,
    rule: str,
    who: Character | None = None,
    whom: Character | None = None,
    *,
    words: Mapping[str, str] | None = None,
    texts: Mapping[str, str] | None = None,
    audience: Audience = TABLE,
    **numbers: Amount,
) -> None:
    if not d.is_told:
        return
    applied = RuleApplied(
        rule=rule,
        who=who.id if who else None,
        whom=whom.id if whom else None,
        words=dict(words or {}),
        texts=dict(texts or {}),
        numbers=numbers,
    )
    d.emit(applied, audience)


def withdraw(d: Decision, *characters: Character) -> None:
    """They all leave before the turn moves, so that it comes to none of them."""
    for character in characters:
        d.emit(FighterLeft(who=character.id))
    d.system.fights.settle(d)
