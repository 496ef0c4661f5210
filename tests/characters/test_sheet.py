from pathlib import Path

import pytest

from support import CASTS


@pytest.mark.parametrize("system", sorted(cast.stem for cast in CASTS.glob("*.txt")))
def test_a_sheet_reads_in_any_system_and_each_offer_sells_at_its_price(new_game, system):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    assert "Achats possibles" in game.text("sheet A --lang fr")
    assert "Can buy" not in game.text("sheet X")
    game("sheet A --html a.html")
    assert "Can buy next" in Path("a.html").read_text("utf-8")
    sheet = game("sheet A")
    assert len(sheet["offers"]) > 2
    for offer in sheet["offers"]:
        bought = game(f'buy A {offer["kind"]} "{offer["id"]}"\nsheet A')
        assert sheet["karma"] - bought["karma"] == offer["price"]
        game("undo")


def test_a_sheet_works_out_each_weapon_and_lists_the_powers_on_offer(game):
    game('character add A str=13 sword=4 --item "sword +1"')
    game("cult add Aube\ncult power Aube Lueur 2\ncult join A Aube")
    shown = game.text("sheet A")
    assert "both hands, +4 to hit, damage 1d6+4, critical 19–20 ×2, load 3" in shown
    assert "Powers of Aube, in providence: Lueur (2)" in shown


def test_the_page_keeps_text_as_text_and_is_not_written_over_unasked(game):
    game('character add "<b>A" --player Anne\ngive party "<script>x</script>"')
    game("sheet <b>A --html a.html")
    page = Path("a.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    game.refuses("sheet <b>A --html a.html", "file.exists")


def test_the_gms_page_warns_of_its_secrets_and_the_tables_has_none(game):
    game("character add A\nkarma gamble A 1d6 --dice 4")
    assert "only the GM knows" in game.text("sheet A --html gm.html")
    game("sheet A --as table --html before.html\nnote chut --secret")
    game("sheet A --as table --html after.html")
    page = Path("after.html").read_text("utf-8")
    assert page == Path("before.html").read_text("utf-8")
    assert "<dd>60</dd>" in page


def test_the_page_fits_a_phone(game, browser):
    game((CASTS / "edad.txt").read_text("utf-8"))
    game("sheet A --html a.html --lang fr")
    tab = browser.new_page(viewport={"width": 360, "height": 700})
    tab.set_content(Path("a.html").read_text("utf-8"))
    assert tab.inner_text("h1") == "A"
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
