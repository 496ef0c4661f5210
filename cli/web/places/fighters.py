"""What the GM, a phone and the table all show of play, for the macros of `fighters.html`."""

from collections.abc import Iterable
from typing import NamedTuple

from edad.cli.web.page_context import Control, PageContext, source
from edad.cli.web.place import Values
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.fights.commands import PassTurn
from edad.ledger.fights.offers import passing, suggested
from edad.ledger.messages import Message
from edad.ledger.offers.play import answer_offers
from edad.ledger.offers.sheets import saved_roll_offers, untried_trial_offers
from edad.ledger.offers.viewer import Offers
from edad.ledger.players.disclosure import foresee
from edad.projections.pages.boards import Cast

_MOST_NPCS = 60


class Moves(NamedTuple):
    """What one fighter can do now."""

    character: Character
    usual: list[Control]
    acts: bool
    is_aimed_at: bool
    # Why a target has nothing to answer with.
    why_not: Message | None


@source("moves", players=True)
def _usual_moves(page: PageContext, _: str) -> Iterable[Offer]:
    """A player has no way to move the fight on, so they can always say that they are done."""
    state, own = page.state, {character.id for character in page.own}
    usual = [offer for offer in suggested(state) if page.is_gm or offer.who in own]
    acting = own.intersection(state.open_fight.may_act if state.open_fight else ())
    for who in sorted(acting - {offer.who for offer in usual if offer.kind is PassTurn}):
        done = passing(Decision.trial(state), who)
        usual += [] if foresee(state, page.viewer, done.command()).refusal else [done]
    return usual


@source("fight", players=True)
def _every_move(page: PageContext, _: str) -> Iterable[Offer]:
    return Offers(page.campaign, page.viewer).in_fight()


@source("tests", players=True)
def _tests(page: PageContext, who: str) -> Iterable[Offer]:
    character = page.view.character(who)
    mine = character.plays and (page.is_gm or character in page.own)
    kinds = (saved_roll_offers, untried_trial_offers) if mine else ()
    return [offer for offers in kinds for offer in offers(page.state, character)]


@source("answers", players=True)
def _answers(page: PageContext, _: str) -> Iterable[Offer]:
    asked = page.state.player_characters() if page.is_gm else page.own
    return [offer for character in asked for offer in answer_offers(page.state, character)]


def order_of(page: PageContext) -> Values:
    frame = page.frame
    return {"board": frame and Cast([frame]).board(frame, None, None)}


def moves_of(page: PageContext) -> Values:
    """Those who act, then the targets of what is declared, then whoever else may react."""
    state = page.state
    if (fight := state.open_fight) is None:
        return {"moves": [], "done": []}
    by_fighter: dict[str | None, list[Control]] = {}
    for control in page.controls("moves"):
        by_fighter.setdefault(control.offer.who, []).append(control)
    aimed_at = [action.target for action in reversed(fight.stack) if action.target]
    own = {character.id for character in page.own}
    moves = []
    for who in dict.fromkeys([*fight.may_act, *aimed_at, *filter(None, by_fighter)]):
        character, usual, acts = state.character(who), by_fighter.get(who, []), who in fight.may_act
        if (page.is_gm or who in own) and not character.down:
            helpless = who in own and who in aimed_at and not acts and not usual
            why_not = _why_no_move(page, who) if helpless else None
            moves.append(Moves(character, usual, acts, who in aimed_at, why_not))
    return {"moves": moves, "done": by_fighter.get(None, [])}


def _why_no_move(page: PageContext, who: CharacterId) -> Message | None:
    """The reason that most of their actions share."""
    offers = (offer for offer in _every_move(page, "") if offer.who == who and offer.what)
    reasons = [offer.why_not for offer in offers if offer.why_not]
    return max(reasons, key=lambda one: sum(one.key == r.key for r in reasons), default=None)


def cast_of(page: PageContext) -> Values:
    """Those who are not in the fight, which shows the others."""
    state, fight = page.state, page.state.open_fight
    shown = [c for c in state.on_stage() if c.plays and c.known]
    shown = [c for c in shown if not (fight and fight.holds(c.id))]
    npcs = [c for c in shown if c.role == "npc"]
    return {"pcs": [c for c in shown if c.role == "pc"], "npcs": npcs[-_MOST_NPCS:]}
