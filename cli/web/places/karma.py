"""The review, karma's movements, and the award."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values
from edad.ledger.offers.play import in_play

place = Place("karma")


@place.panel()
def forms(page: PageContext) -> Values:
    return {"names": [character.name for character in in_play(page.state)]}
