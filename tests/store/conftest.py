import os

import pytest

from store.cluster import Cluster
from support import CASTS, Game


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(params=["file"] if os.name == "nt" else ["file", "server"])
def place(request, tmp_path):
    """Where a campaign can be made: a test that asks for it runs on a file, then on a server."""
    if request.param == "file":
        return str(tmp_path / "essai.edad")
    return request.getfixturevalue("cluster").url()


@pytest.fixture
def game_at():
    """Makes a campaign with the usual cast, or with `new=False` opens one, anywhere."""
    games = []

    def make(location, *, new=True):
        games.append(game := Game(location, new=new))
        if new:
            game.campaign.batch(lambda: game((CASTS / "edad.txt").read_text(encoding="utf-8")))
        return game

    yield make
    for game in games:
        game.close()
