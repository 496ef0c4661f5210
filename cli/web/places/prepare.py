"""What the GM gets ready for next time."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values

place = Place("prepare")


@place.panel()
def forms(page: PageContext) -> Values:
    return {}
