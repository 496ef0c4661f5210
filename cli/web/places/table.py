"""The table's page, to be read across a room. It only shows."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values
from edad.cli.web.places.stage import cast_of, order_of

place = Place("table", has_log=True)


@place.panel()
def fight(desk: Desk) -> Values:
    return order_of(desk)


@place.panel()
def party(desk: Desk) -> Values:
    return cast_of(desk)
