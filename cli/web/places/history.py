"""Past sessions and fights, and the exports."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values
from edad.projections.exports.formats import FORMATS

place = Place("history")


@place.panel()
def forms(page: PageContext) -> Values:
    return {"formats": FORMATS}
