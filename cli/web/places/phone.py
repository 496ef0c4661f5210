"""A player's phone: what is asked of them, their last roll, their sheet, and the log."""

from collections.abc import Container, Iterable
from itertools import islice

from edad.cli.web.log_rows import told_now
from edad.cli.web.page_context import Control, PageContext, source
from edad.cli.web.place import Place, Values
from edad.cli.web.places.fighters import drawn_order, moves_of
from edad.ledger.core.audience import sees
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.history import events_in
from edad.ledger.offers.rerolls import reroll_offers
from edad.ledger.offers.sheets import power_offers, purchase_offers, roll_offer
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.projections.alphabet import alphabetical
from edad.projections.characters.sheet import sheet_of
from edad.projections.karma.statements import statement

place = Place("phone", has_log=True)
_SIDES = (4, 6, 8, 10, 12, 20, 100)
# An older roll is still in the log, with whatever it offers.
_MOST_LOOKED_BACK = 60


def _mine(page: PageContext, who: str) -> Character:
    character = page.view.character(who)
    if not page.is_gm and character.id not in page.own_ids:
        raise Refusal("player.not-yours", names=[own.name for own in page.own])
    return character


@source("dice", players=True)
def _dice(page: PageContext, who: str) -> Iterable[Offer]:
    roll = roll_offer(_mine(page, who))
    for sides in _SIDES:
        fields = {**roll.fields, "expression": f"1d{sides}"}
        yield roll._replace(name=f"d{sides}", fields=fields, parameters=())
    yield roll


@source("shop", players=True)
def _shop(page: PageContext, who: str) -> Iterable[Offer]:
    character = _mine(page, who)
    return [*purchase_offers(page.state, character), *power_offers(page.state, character)]


@source("rerolls", players=True)
def _rerolls(page: PageContext, id: str) -> Iterable[Offer]:
    history = page.campaign.timeline.history()
    seen = (entry for entry in history if sees(page.viewer, entry.audience))
    found = next((entry for entry in seen if entry.id == id), None)
    return reroll_offers(page.state, page.viewer, history, found) if found else ()


def _own_rolls(record: Record, own: Container[CharacterId]) -> bool:
    """And what may open or close a reroll, a fight aside."""
    if record.kind == "dice.rolled":
        return isinstance(record.event, Rolled) and record.event.by in own
    pays = record.kind.startswith(("karma.", "providence.", "character.re"))
    return record.kind == "story.session-ended" or (pays and _own_sheets(record, own))


def _fight_and_own_rolls(record: Record, own: Container[CharacterId]) -> bool:
    return record.changes_state or _own_rolls(record, own)


def _own_sheets(record: Record, own: Container[CharacterId]) -> bool:
    if not record.changes_state or record.event.of_fight:
        return record.kind in ("fight.started", "fight.ended")
    return not record.cited or any(who in own for who in record.cited)


@place.panel()
def asked(page: PageContext) -> Values:
    fight, own = page.state.open_fight, page.own_ids
    waits = fight is not None and any(action.actor in own for action in fight.stack)
    return {"moves": moves_of(page)["moves"], "answers": page.controls("answers"), "waits": waits}


@place.panel()
def fight(page: PageContext) -> Values:
    return drawn_order(page)


@place.panel(_own_rolls)
def last_roll(page: PageContext) -> Values:
    own = page.own_ids
    seen = (e for e in page.campaign.timeline.history().standing() if sees(page.viewer, e.audience))
    for entry in islice(seen, _MOST_LOOKED_BACK):
        records = [record for record in entry.outcome if sees(page.viewer, record.audience)]
        if any(roll.by in own and roll.dice for roll in events_in(records, Rolled)):
            rerolls = [one for one in page.controls("rerolls", entry.id) if one.offer.possible]
            may_lapse = rerolls and any(record.event.of_fight for record in records)
            return {
                "told": told_now(page, entry.id, records),
                "rerolls": rerolls,
                "follows": _fight_and_own_rolls if may_lapse else _own_rolls,
            }
    return {"told": None, "rerolls": []}


@place.panel(_own_sheets)
def sheets(page: PageContext) -> Values:
    return {"own": [sheet_of(page.state, page.system, one, priced=False) for one in page.own]}


@place.card(players=True)
def all_moves(page: PageContext, who: str) -> Values:
    character = _mine(page, who)
    moves = [control for control in page.controls("fight") if control.offer.who == character.id]
    return {"character": character, "moves": moves}


@place.card(players=True)
def shop(page: PageContext, who: str) -> Values:
    shelves: dict[object, list[Control]] = {}
    for control in page.controls("shop", who):
        shelves.setdefault(control.offer.details[0], []).append(control)
    for shelf in shelves.values():
        if shelf[0].offer.fields.get("kind") != "attribute":
            shelf[:] = alphabetical(shelf, page.language, lambda one: one.offer.name)
        shelf.sort(key=lambda one: not one.offer.possible)
    return {"character": _mine(page, who), "shelves": shelves.items()}


@place.card(players=True)
def statements(page: PageContext, who: str) -> Values:
    character = _mine(page, who)
    karma = statement(page.view, character, "karma")
    return {"karma": karma, "providence": statement(page.view, character, "providence")}
