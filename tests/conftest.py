import pytest
from hypothesis import settings

from needs import chromium
from support import Game

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def new_game(tmp_path):
    """Makes campaigns, of any system, and closes them after the test."""
    games = []

    def make(system="edad", **more):
        games.append(Game(tmp_path / f"campaign-{len(games)}.edad", system, **more))
        return games[-1]

    yield make
    for game in games:
        game.close()


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
