"""House rules, the catalogue, links, backups, and what is brought in from a file."""

from collections.abc import Iterable

from edad.cli.files.backups import backups_of
from edad.cli.web.page_context import PageContext, source
from edad.cli.web.place import Place, Values, all_but_the_fight, every_entry
from edad.cli.web.previewed.merging import copies_beside
from edad.ledger.core.offers import Offer
from edad.ledger.offers.campaign import option_offers
from edad.ledger.store.sqlite import SqliteFile
from edad.projections.rules.catalogue import Section, catalogue_of
from edad.projections.rules.options import settings

place = Place("settings")


@source("option")
def _option(page: PageContext, _: str) -> Iterable[Offer]:
    return option_offers(page.state, page.language)


@source("catalogue")
def _catalogue(page: PageContext, section: str) -> Iterable[Offer]:
    return page.system.catalogue.offers(page.state, _section(page, section).id.removesuffix("s"))


def _section(page: PageContext, id: str) -> Section:
    return catalogue_of(page.view, id).sections[0]


@place.panel(all_but_the_fight)
def house_rules(page: PageContext) -> Values:
    return {"rules": zip(settings(page.view), page.controls("option"), strict=True)}


@place.panel(all_but_the_fight)
def sections(page: PageContext) -> Values:
    return {"found": [one for one in catalogue_of(page.view).sections if one.listings]}


@place.card()
def catalogue(page: PageContext, section: str) -> Values:
    return {"section": _section(page, section), "controls": page.controls("catalogue", section)}


@place.panel(every_entry)
def files(page: PageContext) -> Values:
    in_a_file = isinstance(page.campaign.database, SqliteFile)
    return {"in_a_file": in_a_file, "copies": copies_beside(page.campaign, certain=True)}


@place.card()
def backups(page: PageContext, _: str) -> Values:
    return {"found": backups_of(page.campaign.database)}
