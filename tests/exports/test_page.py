"""The HTML log, in a browser."""

from pathlib import Path

import pytest


@pytest.fixture
def page(game, browser):
    game(f"""
        character add A --player Anne
        session start Un --date 2026-01-10
        test A agility --dc 15 --dice 3
        note {"a" * 300} <img src=x onerror=alert(1)>
        karma reroll A --dice 19
        session end
        session start Deux
        export -o log.html
    """)
    page = browser.new_page(viewport={"width": 320, "height": 600})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := Path("log.html").absolute().as_uri())
    yield page
    page.close()
    assert requests == [address]


def test_it_fits_a_phone_and_its_links_work_by_keyboard(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator("nav a").all_inner_texts() == ["Session 1, Un", "Session 2, Deux"]
    page.get_by_text("rerolled in 6").press("Enter")
    assert "3 becomes 19" in page.locator(":target").inner_text()


def test_dated_contents_come_first_and_are_always_in_reach(page):
    assert "2026-01-10" in page.locator("nav li").first.inner_text()
    assert page.locator("nav").bounding_box()["y"] < page.locator("section").bounding_box()["y"]
    page.get_by_text("Session 2, Deux").first.click()
    back = page.get_by_text("↑ Contents")
    assert 0 < back.bounding_box()["y"] < 600
    back.click()
    assert page.locator("nav:target").bounding_box()["y"] >= 0


def test_it_is_dark_on_a_dark_screen_and_never_on_paper(page):
    def ink(**media):
        page.emulate_media(**media)
        return page.evaluate("getComputedStyle(document.body).color")

    light = ink(color_scheme="light")
    assert ink(color_scheme="dark") != light
    assert ink(color_scheme="dark", media="print") == light
    assert not page.locator("nav").is_visible()
