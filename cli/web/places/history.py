"""Past sessions and fights, and the exports."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values
from edad.projections.exports.formats import FORMATS

place = Place("history")


@place.panel()
def forms(desk: Desk) -> Values:
    return {"formats": FORMATS}
