from itertools import groupby
from typing import Any

from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import normalise
from edad.ledger.core.state.fights import Action
from edad.ledger.core.system import System
from edad.ledger.fights import events
from edad.ledger.messages import Message, has, word
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence
from edad.projections.narration.rolls import Namer

_TOLD_LAST = ("save", "dc", "half", "condition", "rounds")


def describe(action: Action, system: System, name: Namer) -> object:
    """As in "Bourrin: attack on Gobelin1 (sword)". A spell or a blow goes by its name, if any.

    An action that no roll will put into words has its system's sentence: "Bourrin draws (sword)".
    """
    keys = {key: value for key, value in action.keys.items() if key != "others"}
    keys |= {key: keys.pop(key) for key in _TOLD_LAST if key in keys}
    verb, signature = (
        system.words.name("action", action.verb),
        system.fights.signatures.get(action.verb),
    )
    title = keys.pop("name", None) if signature and signature.hits != "none" else None
    alone = "told.fight.passes" if action.verb == "pass" else "told.fight.action"
    label = "told.fight.action-on" if action.target else alone
    own = f"{system.id}.declares.{'on.' if action.target else ''}{action.verb}"
    head = Message(
        own if not title and has(own) else label,
        who=name(action.actor),
        verb=title or verb,
        whom=[name(who) for who in action.targets],
    )
    details = system.fights.key_names(system, action.model_copy(update={"keys": keys}))
    return aside(head, title and verb, *details)


@narrates("fight.started")
def _started(t: Narrator, event: events.FightStarted) -> object:
    return Message(
        "told.fight.opens", title=aside(t.message("told.fight.title", event), event.name)
    )


@narrates("fight.ended")
def _ended(t: Narrator, event: events.FightEnded) -> object:
    return Message(
        "told.fight.closes", title=aside(t.message("told.fight.title", event), event.name)
    )


@narrates("fight.joined")
def _joined(t: Narrator, event: events.FighterJoined) -> object:
    if not t.is_last(event, "side"):
        return None
    names = [other.name for other in t.all_of("fight.joined") if other.side == event.side]
    surprised = event.surprised and Message("word.surprised")
    if t.all_of("fight.started") and [normalise(event.side)] == [*map(normalise, names)]:
        return Message("told.fight.alone", who=aside(event.name, surprised))
    side = aside(event.side, surprised)
    key = "told.fight.side" if t.all_of("fight.started") else "told.fight.joins"
    return Message(key, side=side, names=names, count=len(names))


@narrates("fight.declared")
def _declared(t: Narrator, event: events.ActionDeclared) -> object:
    action = event.action
    later = [other for _, other in t.events[[e for _, e in t.events].index(event) + 1 :]]
    if later and kind_of(later[0]) == "fight.detailed":
        action = action.model_copy(update={"keys": action.keys | vars(later[0])["keys"]})
    described = describe(action, t.system, t.name)
    return (
        Message("told.fight.reacts", action=described) if action.reaction else sentence(described)
    )


@narrates("fight.action-used")
def _used(t: Narrator, event: events.ActionUsed) -> object:
    key = "told.fight.action-on" if event.targets else "told.fight.action"
    whom = [t.name(who) for who in event.targets]
    return sentence(Message(key, who=t.name(event.who), verb=event.name, whom=whom))


@narrates("fight.resolved")
def _resolved(t: Narrator, event: events.ActionResolved) -> object:
    if key := "told.fight.lost" if event.lost else _why_unrolled(t, event):
        t.new_line()
        t.say(t.message(key, event, verb=t.system.words.name("action", event.verb)))
    return None


def _why_unrolled(t: Narrator, event: events.ActionResolved) -> str | None:
    """A defence is rolled only against a blow that would land."""
    rules, who = t.system.fights, event.actor
    if not (rules.rolls_guards and event.verb in rules.guards):
        return None
    if any((roll.declared, roll.by) == (event.entry, who) for roll in t.rolls):
        return None
    blows = (roll for roll in t.rolls if roll.against == who and roll.purpose.startswith("hit"))
    missed = all(blow.success is False for blow in blows)
    return "told.fight.not-needed" if missed else "told.fight.of-no-use"


@narrates("fight.rule-applied")
def _rule(t: Narrator, event: events.RuleApplied) -> object:
    if event.rule == "fight.resolves":
        t.new_line()
    words = {key: word(label) for key, label in event.words.items()}
    return t.message(event.rule, event, **words, **event.numbers, **event.texts)


@narrates("fight.resource-changed")
def _resource(t: Narrator, event: events.ResourceChanged) -> object:
    """Only what was paid is told, in one sentence: what each one holds is in the fight's frames."""
    runs = (list(run) for _, run in groupby((e for _, e in t.events), type))
    run: list[Any] = next(run for run in runs if any(other is event for other in run))
    paid: dict[str, list[Message]] = {}
    for other in run if run[-1] is event else ():
        resource = t.system.words.name("resource", other.resource)
        for who, change in other.changes.items():
            if change < 0:
                price = Message("fight.price", resource=resource, amount=change)
                paid.setdefault(who, []).append(price)
    for who, prices in paid.items():
        t.say(Message("fight.paid", who=t.name(who), prices=prices))
    return None


def _is_silent(event: Event) -> bool:
    if kind_of(event) == "fight.rule-applied":
        return bool(vars(event)["rule"] == "fight.turn.new-round")
    if kind_of(event) == "fight.resolved":
        return not vars(event)["lost"]
    return kind_of(event) in ("fight.turn-set", "fight.marked", "fight.resource-changed")


def _sets_the_order(event: Event) -> bool:
    return kind_of(event) == "fight.started" or vars(event).get("rule") == "fight.turn.reordered"


def _new_outcome_with(t: Narrator, event: Event) -> list[Event]:
    """Of a correction, which may restate several entries."""
    outcomes: list[list[Event]] = [[]]
    for _, other in t.events:
        if kind_of(other) == "entry.restated":
            outcomes.append([])
        elif kind_of(other) != "entry.reason-given":
            outcomes[-1].append(other)
    return next(outcome for outcome in outcomes if any(other is event for other in outcome))


@narrates("fight.turn-set")
def _turn(t: Narrator, event: events.TurnSet) -> object:
    """An answer and a frame say whose turn it is in their own way, so they pass `now`.

    The turn of a corrected entry may be long past, so it is told only if nothing else is.
    """
    own = _new_outcome_with(t, event) if t.is_correction else [other for _, other in t.events]
    if [other for other in own if type(other) is type(event)][-1] is not event:
        return None
    if any(map(_sets_the_order, own)):
        t.new_line()
        t.say(t.message("told.fight.order", event, label=Message(t.system.fights.order_word)))
    elif all(map(_is_silent, own)):
        t.say(t.message("fight.turn.comes" if event.may_act else "fight.turn.moves-on", event))
    elif event.may_act and not (t.now or t.is_correction):
        t.say(t.message("fight.turn.to-act", event))
    return None
