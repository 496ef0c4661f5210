"""The links, and whatever else is set once."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values

place = Place("settings")


@place.panel()
def forms(desk: Desk) -> Values:
    return {}
