"""The offers of a fight. Each action is put through the checks of a real declaration."""

from collections.abc import Container, Iterable, Iterator, Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import NamedDice, Offer, Target
from edad.ledger.core.parameters import field
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Action
from edad.ledger.fights import named
from edad.ledger.fights.commands import Act, Next, PassTurn
from edad.ledger.fights.steps import allies, opponents
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

NEXT = Offer(Next, "fight next", None, Message("offer.next"))
# What stands for the name of an action that the sender has yet to name.
UNNAMED = "…"
_VERB = field("verb", "text", for_players=True, required=True)


def suggested(
    state: State, fighters: Container[CharacterId | None] | None = None
) -> Iterator[Offer]:
    """The fight's usual moves, all possible, with their usual targets: all, or those of `fighters`.

    It copies no state, and works out each offer only when it is reached: to pick one, stop there.
    """
    if state.open_fight:
        d = Decision.rehearsal(state)
        d.offered_to = fighters
        wanted = (offer for offer in usual(d) if fighters is None or offer.who in fighters)
        yield from (offer for offer in wanted if offer.possible)


def usual(d: Decision) -> Iterator[Offer]:
    """Possible or not. A fighter's named actions come just ahead of their first other move."""
    met = set()
    for offer in d.system.fights.suggestions(d):
        who, reaction = offer.who, bool(offer.fields.get("reaction"))
        if who and (actor := d.state.character(who)).actions:
            if (who, reaction) not in met:
                met.add((who, reaction))
                yield from (named_action(d, who, name, reaction=reaction) for name in actor.actions)
            if offer.what and named.saved_as(d.system, actor, offer.what):
                continue
        yield offer


def named_action(d: Decision, who: CharacterId, name: str, *, reaction: bool) -> Offer:
    """One that heals is aimed at allies, the most hurt first."""
    saved = d.state.character(who).actions[name]
    targets = opponents(d.state, who) if named.aim_of(d.system, saved) != "none" else []
    if named.heals(saved.verb, saved.keys):
        targets = sorted(allies(d.fight, who), key=lambda other: -d.state.character(other).wounds)
    return action(d, who, name, targets, reaction=reaction)


def passing(d: Decision, who: CharacterId) -> Offer:
    return Offer(PassTurn, "fight pass", who, d.system.words.name("action", "pass"), {"who": who})


def targets_of(d: Decision, who: CharacterId | None, ids: Iterable[CharacterId]) -> list[Target]:
    fighters, character = d.fight.fighters, d.state.character
    side = who and fighters[who].side
    return [Target(id, character(id).name, fighters[id].side == side) for id in ids]


def action(
    d: Decision,
    who: CharacterId,
    verb: str | None,
    targets: Iterable[CharacterId] = (),
    keys: Mapping[str, str] = {},
    *,
    reaction: bool = False,
) -> Offer:
    """It is checked against its first target. With no `verb`, the sender names the action."""
    if d.offered_to is not None and who not in d.offered_to:
        # The checks are most of the work, and `suggested` leaves this one out.
        return Offer(Act, "fight act", who, UNNAMED)
    system, actor, aimed = d.system, d.state.character(who), targets_of(d, who, targets)
    rules, word = system.fights, verb or UNNAMED
    target = d.state.character(aimed[0].id) if aimed else None
    try:
        preview, refused = named.preview(d, Intent(actor, word, target, dict(keys), reaction)), None
    except Refusal as refusal:
        preview, refused = None, refusal.message
    parameters = [
        parameter._replace(default=keys[parameter.id])
        if keys and parameter.id in keys
        else parameter
        for parameter in named.parameters_of(d, actor, word)
    ]
    details: list[object] = [Message("offer.as-reaction")] if reaction else []
    saved = actor.actions.get(word)
    if keys and not saved:
        details += rules.key_names(system, Action(entry="", actor=who, verb=word, keys=dict(keys)))
    slots = preview.slots if preview else ()
    return Offer(
        Act,
        "fight react" if reaction else "fight act",
        who,
        system.words.name("action", verb) if verb else Message("offer.other-action"),
        {"who": who, "reaction": reaction} | ({"verb": verb} if verb else {}),
        keys,
        what=verb,
        details=details,
        price=preview.price if preview else (),
        aim=named.aim_of(system, saved) if saved else rules.signature(system, word).aim,
        targets=aimed,
        parameters=parameters if verb else [_VERB, *parameters],
        dice=[
            NamedDice(purpose, system.words.purpose_name(purpose), dice) for purpose, dice in slots
        ],
        why_not=refused,
    )
