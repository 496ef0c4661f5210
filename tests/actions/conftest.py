from typing import NamedTuple

import pytest

from random_play import cast


class Spell(NamedTuple):
    """How each system types a spell that deals 7, and the faces that make and miss its save."""

    keys: str
    dice: str
    made: int
    missed: int


_FREE = Spell("damage=2d6 save=wis dc=20", "4,3", 15, 3)
SPELLS = {
    "classic": _FREE,
    "deck": _FREE,
    "groups": _FREE,
    "edad": Spell("cast damage=2d6 save=agility dc=12", "4,3", 18, 2),
    "percentile": Spell("cast damage=2d6 save=dodge", "4,3", 5, 95),
    # 40 gets through every defence, and adds 4.
    "event": Spell("attack with=fire energy=1 save=agility dc=10", "40,3", 20, 2),
}


class Table:
    """A fight of any system, in which C plays first against X, Y and Z."""

    def __init__(self, game, system):
        self.game, self.system, self.spell = game, system, SPELLS[system]

    def start(self):
        self.game("fight start --side us=C,A --side them=X,Y,Z --order C,X,Y,Z,A")
        if self.system == "deck":
            self.game("fight next card=C")

    def move_on(self):
        """One step in which nobody does anything."""
        frame = self.game("fight show")
        passes = frame["may_act"] and self.system in ("deck", "edad")
        return self.game(f"fight pass {frame['may_act'][0]}" if passes else "fight next")

    def act(self, line):
        """Plays an action of C, up to the entry in which it is resolved."""
        answer = self.game(f"fight act C {line}")
        while answer["stack"]:
            answer = self.move_on()
        return answer

    def lost(self, *names):
        sheets = (self.game(f"sheet {name}") for name in names)
        return [sheet["max_hp"] - sheet["hp"] for sheet in sheets]

    def conditions(self, name):
        return self.game(f"sheet {name}")["conditions"]


@pytest.fixture(params=SPELLS)
def table(new_game, request):
    table = Table(cast(new_game, request.param), request.param)
    table.game(f"action add C blast {table.spell.keys} half=yes")
    return table


@pytest.fixture
def game(new_game):
    return cast(new_game, "classic")
