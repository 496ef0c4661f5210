import pytest


class Duel:
    """A against B, A first. B has 200 hit points, and can carry anything."""

    def __init__(self, game, a, b, start):
        self.game = game
        game(f"character add A {a}")
        game(f"character add B {_sturdy(b)}")
        game(f"fight start --side a=A --side b=B --order A,B {start}")

    def turn(self, act, react=None):
        """A acts and B may react. The stack resolves, and then A is at the head again."""
        self.game(f"fight act A {act}")
        if react:
            self.game(f"fight react B {react}")
        resolved = self.game("fight next")
        if resolved["order"] == ["B", "A"]:
            self.game("fight pass B\nfight next")
        return resolved

    def damage(self, keys, react=None):
        """What B loses to one attack."""
        before = self.game("sheet B")["hp"]
        return before - self.turn(f"attack B {keys}", react)["fighters"]["B"]["hp"]

    def to_hit(self, keys=""):
        """What A adds to the die."""
        return self.turn(f"attack B {keys} --dice 2,1")["rolls"][0]["total"] - 2

    def cost(self, act):
        """Of an action that waits on the stack. It is taken back."""
        cost = self.game(f"fight act A {act}")["stack"][-1]["keys"]["cost"]
        self.game("undo")
        return cost

    def item(self, who, item):
        return self.game(f"sheet {who}")["items"][item]


def _sturdy(keys):
    usual = [pair for pair in ("str=40", "con=200") if pair[:4] not in keys]
    return " ".join([*usual, keys])


@pytest.fixture
def duel(new_game):
    return lambda a="", b="", start="": Duel(new_game(), a, b, start)


@pytest.fixture
def pair(duel):
    """Two duels, the same but that A has a feat in the second."""
    return lambda feat, a="", b="", start="": (
        duel(a, b, start),
        duel(f"{a} --feat {feat}", b, start),
    )
