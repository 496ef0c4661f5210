"""A player's phone: what is asked of them, their last roll, their sheet, and the log."""

from collections.abc import Container, Iterable
from itertools import islice

from edad.cli.web.desk import Control, Desk, source
from edad.cli.web.place import Place, Values
from edad.cli.web.places.stage import moves_of, order_of
from edad.ledger.core.audience import sees
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.history import History, events_in
from edad.ledger.offers.rerolls import reroll_offers
from edad.ledger.offers.sheets import power_offers, purchase_offers, roll_offer
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.projections.characters.sheet import sheet_of
from edad.projections.karma.statements import statement
from edad.projections.narration.narrator import Narrator, narrated_events
from edad.projections.story.log import LogEntry

place = Place("phone", has_log=True)
_SIDES = (4, 6, 8, 10, 12, 20, 100)
# An older roll is still in the log, with whatever it offers.
_MOST_LOOKED_BACK = 60


def _mine(desk: Desk, who: str) -> Character:
    character = desk.view.character(who)
    if not desk.is_gm and character not in desk.own:
        raise Refusal("player.not-yours", names=[own.name for own in desk.own])
    return character


@source("dice", players=True)
def _dice(desk: Desk, who: str) -> Iterable[Offer]:
    roll = roll_offer(_mine(desk, who))
    for sides in _SIDES:
        fields = {**roll.fields, "expression": f"1d{sides}"}
        yield roll._replace(name=f"d{sides}", fields=fields, parameters=())
    yield roll


@source("shop", players=True)
def _shop(desk: Desk, who: str) -> Iterable[Offer]:
    character = _mine(desk, who)
    return [*purchase_offers(desk.state, character), *power_offers(desk.state, character)]


@source("rerolls", players=True)
def _rerolls(desk: Desk, id: str) -> Iterable[Offer]:
    history = History(desk.campaign.stream)
    seen = (entry for entry in history if sees(desk.viewer, entry.audience))
    found = next((entry for entry in seen if entry.id == id), None)
    return reroll_offers(desk.state, desk.viewer, history, found) if found else ()


def _own_rolls(record: Record, own: Container[CharacterId]) -> bool:
    return record.changes_state or (isinstance(record.event, Rolled) and record.event.by in own)


def _own_sheets(record: Record, own: Container[CharacterId]) -> bool:
    if not record.changes_state or record.event.of_fight:
        return False
    return not record.cited or any(who in own for who in record.cited)


@place.panel()
def asked(desk: Desk) -> Values:
    fight = desk.state.open_fight
    frame = order_of(desk)["board"].frame if fight else None
    return {"frame": frame, "moves": moves_of(desk)["moves"]}


@place.panel()
def fight(desk: Desk) -> Values:
    return order_of(desk)


@place.panel(_own_rolls)
def last_roll(desk: Desk) -> Values:
    own, state = {character.id for character in desk.own}, desk.state
    seen = (e for e in History(desk.campaign.stream).standing() if sees(desk.viewer, e.audience))
    for entry in islice(seen, _MOST_LOOKED_BACK):
        records = [record for record in entry.outcome if sees(desk.viewer, record.audience)]
        if any(roll.by in own and roll.dice for roll in events_in(records, Rolled)):
            events = narrated_events(records)
            narrator = Narrator(events, desk.system, lambda who: state.character(who).name)
            return {"told": LogEntry(entry.id, records, narrator.lines(), narrator)}
    return {"told": None}


@place.panel(_own_sheets)
def sheets(desk: Desk) -> Values:
    return {"own": [sheet_of(desk.state, desk.system, character) for character in desk.own]}


@place.card(players=True)
def all_moves(desk: Desk, who: str) -> Values:
    character = _mine(desk, who)
    moves = [control for control in desk.controls("fight") if control.offer.who == character.id]
    return {"character": character, "moves": moves}


@place.card(players=True)
def shop(desk: Desk, who: str) -> Values:
    shelves: dict[object, list[Control]] = {}
    for control in sorted(desk.controls("shop", who), key=lambda one: not one.offer.possible):
        shelves.setdefault(control.offer.details[0], []).append(control)
    return {"character": _mine(desk, who), "shelves": shelves.items()}


@place.card(players=True)
def statements(desk: Desk, who: str) -> Values:
    character = _mine(desk, who)
    karma = statement(desk.view, character, "karma")
    return {"karma": karma, "providence": statement(desk.view, character, "providence")}
