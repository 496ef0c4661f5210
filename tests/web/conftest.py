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
