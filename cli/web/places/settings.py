"""The links, and whatever else is set once."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values

place = Place("settings")


@place.panel()
def forms(page: PageContext) -> Values:
    return {}
