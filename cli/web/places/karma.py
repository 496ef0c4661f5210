"""The review, karma's movements, and the award."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values
from edad.ledger.offers.play import in_play

place = Place("karma")


@place.panel()
def forms(desk: Desk) -> Values:
    return {"names": [character.name for character in in_play(desk.state)]}
