import pytest

from serving import Served
from support import CASTS


@pytest.fixture(autouse=True)
def _links_of_its_own(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("EDAD_LINKS", str(tmp_path_factory.mktemp("links")))


@pytest.fixture
def serve():
    """Starts servers on loopback, and stops them after the test."""
    started = []

    def start(location, **more):
        started.append(Served(location, **more))
        return started[-1]

    yield start
    for served in started:
        served.stop()


@pytest.fixture
def cast(game):
    """Anne plays A, Boris B and Chloé C; X, Y and Z are NPCs."""
    game((CASTS / "edad.txt").read_text("utf-8"))
    return game


@pytest.fixture
def site(cast, serve):
    return serve(cast.location)


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=15_000)
    return expect


@pytest.fixture
def visit(browser):
    """Opens a link, on a device of its own. A script's error or a blocked load fails the test."""
    contexts, faults = [], []

    def open_page(link, **device):
        contexts.append(browser.new_context(**device))
        contexts[-1].set_default_timeout(15_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
