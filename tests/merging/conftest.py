import pytest

from support import Game


@pytest.fixture
def copy_of(tmp_path):
    """Forks a game, and opens the fork with dice of its own."""
    copies = []

    def make(game):
        file = tmp_path / f"copy{len(copies)}.edad"
        game(f'fork "{file}"')
        copies.append(Game(file, seed=len(copies) + 1, new=False))
        return copies[-1]

    yield make
    for copy in copies:
        copy.close()
