import pytest

from support import CASTS


@pytest.fixture
def game(new_game):
    game = new_game("event")
    game((CASTS / "event.txt").read_text("utf-8"))
    return game


@pytest.fixture
def fight(game):
    """A, B and C play in that order, and then X and Y together."""
    game("fight start --side us=A,B,C --side them=X,Y --order A,B,C,X,Y")
    return game


@pytest.fixture
def span(game):
    """The lowest and the highest face of one of a command's rolls."""

    def span(line, nth=0):
        roll = game(line)["rolls"][nth]
        return roll["min"], roll["max"]

    return span
