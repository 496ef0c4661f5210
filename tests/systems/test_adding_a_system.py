"""The fight rules that the manual gives as an example play a fight."""

import re
from pathlib import Path

from edad.ledger.core.system import load_system
from edad.ledger.fights.turns import Rotation
from edad.ledger.systems.classic import initiative

PAGE = Path(__file__).parents[2] / "docs/contributing/adding-a-system.md"


def test_everyone_plays_in_the_order_in_which_they_were_named(new_game, monkeypatch):
    names = {**vars(initiative), "Rotation": Rotation}
    exec(re.search(r"class InTurn.*?(?=```)", PAGE.read_text("utf-8"), re.S)[0], names)
    monkeypatch.setattr(load_system("classic"), "fights", names["InTurn"]())
    game = new_game("classic")
    game("character add Ana")
    game("character add Bob")
    game("fight start Duel --side a=Bob --side b=Ana")

    game.refuses("fight act Ana attack Bob", "fight.not-their-turn")
    game("fight act Bob attack Ana damage=3")
    game("fight next")

    assert game("fight show")["may_act"] == ["Ana"]
    assert game("sheet Ana")["hp"] == 7
