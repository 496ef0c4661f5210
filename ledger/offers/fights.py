"""All the offers of a fight: the usual moves, the other ones, and why some are not possible."""

from collections.abc import Iterator

from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.decision import Decision
from edad.ledger.core.lookup import characters_of
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer, why_not
from edad.ledger.core.parts.fights import FightRules, Intent
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.fights import named
from edad.ledger.fights.commands import Act, LeaveFight, PassTurn, WaitTurn
from edad.ledger.fights.offers import (
    NEXT,
    UNNAMED,
    action,
    named_action,
    passing,
    suggested,
    targets_of,
)
from edad.ledger.fights.steps import opponents, standing
from edad.ledger.messages import Message
from edad.ledger.players.disclosure import foresee


def fight_offers(state: State, viewer: Audience) -> Iterator[Offer]:
    """For each fighter that the viewer plays, the usual moves first. `state` is the viewer's."""
    if state.open_fight is None:
        return
    own = {character.id for character in characters_of(state, viewer)}
    d, usual = Decision.rehearsal(state), list(suggested(state, None if viewer == GM else own))
    for who in dict.fromkeys([*d.fight.may_act, *standing(state)]):
        if viewer == GM or who in own:
            yield from _actions(d, who, [offer for offer in usual if offer.who == who])
            yield _tried(state, viewer, _declared(d, passing(d, who)))
            yield from _waiting(d, viewer, who)
    if viewer == GM:
        yield _tried(state, viewer, NEXT)
        everyone = targets_of(d, None, d.fight.present())
        leave = Offer(LeaveFight, "fight leave", None, Message("offer.leave"), aimed_by="who")
        yield from [leave._replace(aim="several", targets=everyone)] if everyone else []


def resolving(state: State, offer: Offer) -> Offer:
    """The GM's usual pass also resolves the turn, as hardly anyone reacts to one."""
    waits = offer.kind is PassTurn and load_system(state.system).fights.declares_a_pass
    return offer._replace(then=NEXT.command()) if waits else offer


def on_several(state: State, offer: Offer) -> Iterator[Offer]:
    """The same action aimed at several at once, where the rules allow it."""
    if offer.kind is not Act or offer.aim == "several" or not offer.targets[1:]:
        return
    system, verb = load_system(state.system), offer.what or UNNAMED
    saved = state.character(offer.who or "").actions.get(verb)
    signature = system.fights.signature(system, saved.verb if saved else verb)
    if offer.possible and (signature.hits == "several" or signature.covers):
        yield offer._replace(name=Message("offer.play.on-several", name=offer.name), aim="several")


def _declared(d: Decision, offer: Offer) -> Offer:
    waits = d.system.fights.declares_a_pass
    return offer._replace(details=[Message("offer.play.lets-react")]) if waits else offer


def _tried(state: State, viewer: Audience, offer: Offer, *targets: CharacterId) -> Offer:
    return offer._replace(why_not=foresee(state, viewer, offer.command(*targets)).refusal)


def _actions(d: Decision, who: CharacterId, usual: list[Offer]) -> Iterator[Offer]:
    rules, reaction = d.system.fights, who not in d.fight.may_act
    found = [offer for offer in usual if offer.what]
    listed = {offer.what for offer in found if offer.fields["reaction"] == reaction}
    actor = d.state.character(who)
    found[:0] = (
        named_action(d, who, name, reaction=reaction)
        for name in actor.actions
        if name not in listed
    )
    found.sort(key=lambda offer: (offer.what not in actor.actions, not offer.possible))
    bare = (verb for verb in rules.signatures if not named.saved_as(d.system, actor, verb))
    others = [*bare, *([None] if rules.any_verb else [])]
    found += (action(d, who, verb, reaction=reaction) for verb in others if verb not in listed)
    return (offer if offer.aim == "none" else _with_every_target(d, who, offer) for offer in found)


def _with_every_target(d: Decision, who: CharacterId, offer: Offer) -> Offer:
    """The usual ones, then foes, then allies. With none that fits, it says why not of the first."""
    actor, reaction = d.state.character(who), bool(offer.fields["reaction"])

    def fits(target: CharacterId) -> bool:
        aimed = d.state.character(target)
        intent = Intent(actor, offer.what or UNNAMED, aimed, dict(offer.keys), reaction)
        return why_not(lambda: named.preview(d, intent)) is None

    foes = opponents(d.state, who)
    others = (other for other in d.fight.present() if other != who or offer.aim != "one")
    ranked = dict.fromkeys([*(target.id for target in offer.targets), *foes, *others])
    targets = list(filter(fits, ranked))
    aimed = action(d, who, offer.what, targets or foes[:1], offer.keys, reaction=reaction)
    return aimed if targets or offer.aim != "optional" else offer


def _waiting(d: Decision, viewer: Audience, who: CharacterId) -> Iterator[Offer]:
    """Offered on one's own turn, in the systems that have it."""
    if type(d.system.fights).wait is FightRules.wait or who not in d.fight.may_act:
        return
    name = Message("offer.wait")
    wait = Offer(WaitTurn, "fight wait", who, name, {"who": who}, aim="one", aimed_by="after")
    others = (other for other in standing(d.state) if other != who)
    tried = {other: _tried(d.state, viewer, wait, other) for other in others}
    if later := [other for other, offer in tried.items() if offer.possible]:
        yield wait._replace(targets=targets_of(d, who, later))
    elif tried:
        other, refused = tried.popitem()
        yield refused._replace(targets=targets_of(d, who, [other]))
