import pytest

from support import CASTS


@pytest.fixture
def game(new_game):
    game = new_game("percentile")
    game((CASTS / "percentile.txt").read_text("utf-8"))
    return game


@pytest.fixture
def fight(game):
    game("fight start --side us=A,B,C --side them=X,Y --order A,X,B,Y,C")
    return game


@pytest.fixture
def play(fight):
    """Plays a round to its end. Each keyword is a fighter, with actions parted by semicolons."""

    def play(dice=None, **declared):
        frame = fight("fight show")
        while True:
            [who] = frame["may_act"]
            for action in filter(None, declared.get(who, "").split(";")):
                fight(f"fight act {who} {action}")
            up = [name for name in frame["order"] if not frame["fighters"][name]["down"]]
            if who == up[-1]:
                answer = fight(f"fight next --dice {dice}" if dice else "fight next")
                answer["hp"] = {name: f["hp"] for name, f in answer["fighters"].items()}
                answer["rolled"] = [
                    (roll["by"], roll["purpose"], roll["success"])
                    for roll in answer["rolls"]
                    if "success" in roll
                ]
                return answer
            frame = fight("fight next")

    return play
