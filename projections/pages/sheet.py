"""A character's sheet, as a page to print."""

from collections.abc import Iterable, Iterator

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.messages import Message
from edad.projections.characters import wording
from edad.projections.characters.sheet import Sheet
from edad.projections.pages.render import page
from edad.projections.story.subjects import FiledNote
from edad.projections.view import View


def secrecy_of(view: View, sheet: Sheet) -> Message | None:
    """Why the page should not be handed to a player, if it should not."""
    character = sheet.character
    if character.audience == GM:
        return Message("sheet.secret-npc")
    hidden = character.hidden_karma or any(pool.hidden for pool in character.pools.values())
    return Message("sheet.secret-page") if hidden and view.viewer == GM else None


def sheet_page(
    view: View, sheet: Sheet, language: str, notes: Iterable[FiledNote]
) -> Iterator[str]:
    """A player character's page is handed over, so the GM prints only the table's notes on it."""
    whole = sheet.character.audience == GM or view.viewer != GM
    printed = [note.text for note in notes if whole or note.audience == TABLE]
    facts = {"campaign": view.state.name, "entry": view.entry_number}
    secret = secrecy_of(view, sheet)
    return page(
        "sheet.html", language, sheet=sheet, wording=wording, secret=secret, notes=printed, **facts
    )
