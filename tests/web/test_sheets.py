"""A player's own sheet, on their page."""

import html

import pytest

from edad.cli.web.screens import Screen, Sight
from edad.ledger.core.audience import player
from edad.ledger.messages import render
from edad.projections.characters.sheet import sheet_of
from edad.projections.view import View
from support import CASTS


def page_of(game, name):
    screen = Screen(game.campaign, Sight(player(name), "en"))
    screen.update()
    return html.unescape(screen.whole()["sheets"])


def test_it_shows_equipment_with_its_wear_and_goods(cast):
    cast("equip A mail\ngive A 12 florins")
    item = cast("sheet A")["items"]["mail"]
    page = page_of(cast, "Anne")
    assert f"</b> <span>{item['hp']}/{item['max_hp']}" in page
    assert "12 florins" in page


@pytest.mark.parametrize("cast_file", sorted(CASTS.glob("*.txt")), ids=lambda file: file.stem)
def test_in_any_system_it_names_all_that_the_sheet_holds(new_game, cast_file):
    game = new_game(cast_file.stem)
    game(cast_file.read_text("utf-8"))
    view = View(game.campaign)
    for character in view.state.player_characters():
        sheet = sheet_of(view.state, view.system, character)
        shown = page_of(game, character.player).partition(f'id="sheet-{character.id}"')[2]
        listed = shown.partition("</article>")[0].casefold()
        stats = [stat for stat in sheet.stats if not stat.unused]
        for part in (*stats, *sheet.figures, *sheet.items, *sheet.feats):
            assert render(part.name, "en").casefold() in listed
