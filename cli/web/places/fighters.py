"""What the GM, a phone and the table all show of play, for the macros of `fighters.html`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from edad.cli.web.page_context import Control, PageContext, source
from edad.cli.web.place import Values
from edad.cli.web.rendering import macros
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.fights.commands import PassTurn
from edad.ledger.fights.offers import action, passing, suggested
from edad.ledger.messages import Message
from edad.ledger.offers.fights import on_several, resolving
from edad.ledger.offers.play import answer_offers
from edad.ledger.offers.sheets import saved_roll_offers, trial_offers
from edad.ledger.offers.viewer import Offers
from edad.ledger.players.disclosure import foresee
from edad.projections.pages.boards import Cast

_MOST_NPCS = 60
_NOBODY = "nobody"


class Moves(NamedTuple):
    """What one fighter can do now."""

    character: Character
    usual: list[Control]
    acts: bool
    is_aimed_at: bool
    # For a target, each reason that bars a defence, with the names of those that it bars.
    barred: list[tuple[Message, list[object]]]
    # What they have to pay with, even when it is nothing.
    stocks: list[tuple[object, Amount]]


@source("moves", players=True)
def _usual_moves(page: PageContext, whose: str) -> Iterable[Offer]:
    """A player has no way to move the fight on, so they can always say that they are done."""
    state, own = page.state, page.own_ids
    if page.is_gm:
        fighters = [None if whose == _NOBODY else whose] if whose else None
        return (resolving(state, offer) for offer in suggested(state, fighters))
    usual = list(suggested(state, own))
    acting = own.intersection(state.open_fight.may_act if state.open_fight else ())
    for who in sorted(acting - {offer.who for offer in usual if offer.kind is PassTurn}):
        done = passing(Decision.rehearsal(state), who)
        usual += [] if foresee(state, page.viewer, done.command()).refusal else [done]
    return usual


@source("fight", players=True)
def _every_move(page: PageContext, _: str) -> Iterable[Offer]:
    offers = Offers(page.campaign, page.viewer).in_fight()
    return [one for offer in offers for one in (offer, *on_several(page.state, offer))]


@source("tests", players=True)
def _tests(page: PageContext, who: str) -> Iterable[Offer]:
    character = page.view.character(who)
    mine = character.plays and (page.is_gm or character in page.own)
    kinds = (saved_roll_offers, trial_offers) if mine else ()
    return [offer for offers in kinds for offer in offers(page.state, character)]


@source("answers", players=True)
def _answers(page: PageContext, _: str) -> Iterable[Offer]:
    asked = page.state.player_characters() if page.is_gm else page.own
    return [offer for character in asked for offer in answer_offers(page.state, character)]


def order_of(page: PageContext) -> Values:
    """From the one who acts, round to those who have played."""
    if (frame := page.frame) is None:
        return {"board": None}
    board = Cast([frame]).board(frame, None, None)
    first = next((place for place, seat in enumerate(board.seats) if seat.acts), 0)
    return {"board": replace(board, seats=board.seats[first:] + board.seats[:first])}


def drawn_order(page: PageContext) -> Values:
    """The same, drawn once for all those who see the same fight."""

    def draw() -> object:
        board = order_of(page)["board"]
        return macros("fighters.html", page.language).order(page, board) if board else ""

    return {"order": page.shared.once((page.language, page.is_gm, page.frame), draw)}


def moves_of(page: PageContext) -> Values:
    """Those who act, then the targets of what is declared, then whoever else may react."""
    state, system = page.state, page.system
    if (fight := state.open_fight) is None:
        return {"moves": [], "done": []}
    by_fighter: dict[str | None, list[Control]] = {}
    for control in page.controls("moves"):
        # With its fighter as the subject, a tap works out nobody else's moves again.
        address = control.address + (control.offer.who or _NOBODY)
        by_fighter.setdefault(control.offer.who, []).append(control._replace(address=address))
    aimed_at = [who for declared in reversed(fight.stack) for who in declared.targets]
    moves = []
    for who in dict.fromkeys([*fight.may_act, *aimed_at, *filter(None, by_fighter)]):
        character, usual, acts = state.character(who), by_fighter.get(who, []), who in fight.may_act
        if (page.is_gm or who in page.own_ids) and not character.down:
            barred = _barred_defences(page, who, usual) if who in aimed_at and not acts else []
            held = {} if page.is_gm else system.fights.resources(state, fight, character)
            name = system.words.name
            stocks: list[tuple[object, Amount]] = [
                (name("resource", id), amount) for id, amount in held.items() if amount is not None
            ]
            moves.append(Moves(character, usual, acts, who in aimed_at, barred, stocks))
    return {"moves": moves, "done": by_fighter.get(None, [])}


def _barred_defences(
    page: PageContext, who: CharacterId, usual: list[Control]
) -> list[tuple[Message, list[object]]]:
    d, offered = Decision.rehearsal(page.state), {control.offer.what for control in usual}
    reasons: dict[Message, list[object]] = {}
    for verb in d.system.defences:
        if verb not in offered and (offer := action(d, who, verb, reaction=True)).why_not:
            reasons.setdefault(offer.why_not, []).append(offer.name)
    return list(reasons.items())


def cast_of(page: PageContext) -> Values:
    """Those who are not in the fight, which shows the others."""
    state, fight = page.state, page.state.open_fight
    shown = [c for c in state.on_stage() if c.plays and c.known]
    shown = [c for c in shown if not (fight and fight.holds(c.id))]
    npcs = [c for c in shown if c.role == "npc"]
    return {"pcs": [c for c in shown if c.role == "pc"], "npcs": npcs[-_MOST_NPCS:]}
