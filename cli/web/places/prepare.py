"""What the GM gets ready for next time."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values

place = Place("prepare")


@place.panel()
def forms(desk: Desk) -> Values:
    return {}
