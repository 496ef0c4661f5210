"""What the GM, a phone and the table all show of play, for the macros of `fighters.html`."""

from collections.abc import Iterable
from typing import NamedTuple

from edad.cli.web.page_context import Control, PageContext, source
from edad.cli.web.place import Values
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.fights.offers import suggested
from edad.ledger.offers.sheets import trial_offers
from edad.ledger.offers.viewer import Offers
from edad.projections.fights.frames import frame_of
from edad.projections.pages.boards import Cast

_MOST_NPCS = 60


class Moves(NamedTuple):
    """What one fighter can do now."""

    character: Character
    usual: list[Control]
    acts: bool
    is_aimed_at: bool


@source("moves", players=True)
def _usual_moves(page: PageContext, _: str) -> Iterable[Offer]:
    own = {character.id for character in page.own}
    return (offer for offer in suggested(page.state) if page.is_gm or offer.who in own)


@source("fight", players=True)
def _every_move(page: PageContext, _: str) -> Iterable[Offer]:
    return Offers(page.campaign, page.viewer).in_fight()


@source("tests", players=True)
def _tests(page: PageContext, who: str) -> Iterable[Offer]:
    character = page.view.character(who)
    mine = character.plays and (page.is_gm or character in page.own)
    return trial_offers(page.state, character) if mine else ()


def order_of(page: PageContext) -> Values:
    if not page.state.open_fight:
        return {"board": None}
    frame = frame_of(page.state, list)
    return {"board": Cast([frame]).board(frame, None, None)}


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
    moves = [
        Moves(state.character(who), by_fighter.get(who, []), who in fight.may_act, who in aimed_at)
        for who in dict.fromkeys([*fight.may_act, *aimed_at, *filter(None, by_fighter)])
        if (page.is_gm or who in own) and not state.character(who).down
    ]
    return {"moves": moves, "done": by_fighter.get(None, [])}


def cast_of(page: PageContext) -> Values:
    """Those who are not in the fight, which shows the others."""
    state, fight = page.state, page.state.open_fight
    shown = [c for c in state.on_stage() if c.plays and c.known]
    shown = [c for c in shown if not (fight and fight.holds(c.id))]
    npcs = [c for c in shown if c.role == "npc"]
    return {"pcs": [c for c in shown if c.role == "pc"], "npcs": npcs[-_MOST_NPCS:]}
