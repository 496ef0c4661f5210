"""Sheets, the bestiary, belongings and cults."""

from edad.cli.web.desk import Desk
from edad.cli.web.place import Place, Values
from edad.ledger.core.state.characters import Character
from edad.ledger.offers.play import in_play

place = Place("characters")


@place.panel()
def forms(desk: Desk) -> Values:
    names = [character.name for character in in_play(desk.state)]
    return {"names": names, "skills": desk.system.sheets.skills(desk.state, Character("", ""))}
