"""Sheets, the bestiary, belongings and cults."""

from edad.cli.web.page_context import PageContext
from edad.cli.web.place import Place, Values
from edad.ledger.core.state.characters import Character
from edad.ledger.offers.play import in_play

place = Place("characters")


@place.panel()
def forms(page: PageContext) -> Values:
    names = [character.name for character in in_play(page.state)]
    return {"names": names, "skills": page.system.sheets.skills(page.state, Character("", ""))}
