"""Sheets and their making, the bestiary, belongings, cults and affinities."""

from collections.abc import Callable, Iterable

from edad.cli.web.page_context import PageContext, source, state_source
from edad.cli.web.place import Panel, Place, Values, all_but_the_fight
from edad.ledger.affinity.factors import USUAL
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import PURSE, Character
from edad.ledger.messages import Message
from edad.ledger.offers import affinities, belongings, characters, cults
from edad.ledger.offers.forms import in_play
from edad.projections.affinity.affinities import history, regard, regards
from edad.projections.characters.purse import holdings_of
from edad.projections.characters.roster import roster
from edad.projections.characters.sheet import sheet_of
from edad.projections.story.subjects import notes_on

place = Place("characters")


def _about_one(name: str, offers: Callable[[State, Character], Iterable[Offer]]) -> None:
    @source(name)
    def about(page: PageContext, who: str) -> Iterable[Offer]:
        return offers(page.state, page.state.purse if who == PURSE else page.view.character(who))


state_source("creation", characters.creation_offers)
_about_one("copies", characters.copy_offers)
_about_one("identity", characters.identity_offers)
_about_one("stats", characters.stat_offers)
_about_one("skills", characters.skill_offers)
_about_one("feats", characters.feat_offers)
_about_one("actions", characters.action_offers)
_about_one("equip", belongings.equip_offers)
_about_one("items", belongings.item_offers)
_about_one("goods", belongings.goods_offers)
_about_one("providence", cults.providence_offers)


@source("worth")
def _worth(page: PageContext, foes: str) -> Iterable[Offer]:
    return characters.worth_offers(page.state, [*map(page.view.character, foes.split(","))])


@source("loot")
def _loot(page: PageContext, who: str) -> Iterable[Offer]:
    among = [page.view.character(who)] if who else [*page.state.on_stage()]
    return belongings.loot_offers(page.state, among)


@source("cult")
def _cult(page: PageContext, cult: str) -> Iterable[Offer]:
    return cults.cult_offers(page.state, cult)


@source("temper")
def _temper(page: PageContext, who: str) -> Iterable[Offer]:
    usual = [Message(label).render(page.language) for label in USUAL.values()]
    return affinities.temper_offers(page.state, page.view.character(who), usual)


@source("shift")
def _shift(page: PageContext, pair: str) -> Iterable[Offer]:
    return affinities.shift_offers(page.state, _pair(page, pair) if pair else None)


def _pair(page: PageContext, pair: str) -> tuple[Character, Character]:
    who, _, toward = pair.partition(",")
    return page.view.character(who), page.view.character(toward)


def _roster(page: PageContext) -> Values:
    gone = "gone" in page.query
    members = roster(page.view, everyone=gone)
    left = [m for m in members if m.character.status != "active" or m.character.off_stage]
    return {"members": roster(page.view) if gone else members, "gone": left if gone else None}


def _sheet(page: PageContext) -> Values:
    character = page.state.character(page.query["who"])
    notes = notes_on(page.view, character) if page.state.subjects else []
    return {"sheet": sheet_of(page.state, page.system, character), "notes": notes}


def _making(page: PageContext) -> Values:
    """The address says how many characters there were, so the page goes on with the next one."""
    ids = (id for id, nth in page.state.shelf.ordinals.items() if str(nth) == page.query["made"])
    made = page.state.find(next(ids, ""))
    return {"sheet": made and sheet_of(page.state, page.system, made)}


def _belongings(page: PageContext) -> Values:
    state = page.state
    carry = [c for c in in_play(state) if c.role == "pc" or (c.goods and not c.down)]
    fallen = [c for c in state.on_stage() if belongings.lootable(state, c)]
    return {
        "held": [(c, holdings_of(page.view, c)) for c in (state.purse, *carry)],
        "fallen": [(c, holdings_of(page.view, c)) for c in fallen],
    }


def _cults(page: PageContext) -> Values:
    return {"everyone": in_play(page.state)}


def _affinities(page: PageContext) -> Values:
    found = regards(page.state)
    return {"circle": [*map(page.state.named, found.circle)], "scores": found.scores}


_PARTS: dict[str, Panel] = {
    "roster": _roster,
    "belongings": _belongings,
    "cults": _cults,
    "affinities": _affinities,
}


@place.panel(all_but_the_fight)
def shown(page: PageContext) -> Values:
    tab = page.query["tab"] if page.query.get("tab") in _PARTS else "roster"
    part, values = tab, _PARTS[tab]
    if page.state.find(page.query.get("who", "")):
        part, values = "sheet", _sheet
    elif "made" in page.query:
        part, values = "making", _making
    return {"tabs": _PARTS, "tab": tab, "part": part, "values": values(page)}


@place.card()
def wardrobe(page: PageContext, who: str) -> Values:
    return {"character": page.view.character(who)}


@place.card()
def action_kinds(page: PageContext, who: str) -> Values:
    return {"character": page.view.character(who)}


@place.card()
def feeling(page: PageContext, pair: str) -> Values:
    who, toward = _pair(page, pair)
    turns = [turn for turn in history(page.view, who, toward) if turn.toward]
    return {"pair": pair, "regard": regard(page.state, who, toward), "turns": turns}
