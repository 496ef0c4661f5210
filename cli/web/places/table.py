"""The table's page, to be read across a room. It only shows."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values
from edad.cli.web.places.fighters import cast_of, drawn_order

place = Place("table", has_log=True)


@place.panel()
def fight(page: PageContext) -> Values:
    return drawn_order(page)


@place.panel()
def party(page: PageContext) -> Values:
    return cast_of(page)
