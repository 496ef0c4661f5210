import re

import pytest

from edad.ledger.core.audience import TABLE
from edad.ledger.core.names import CHARACTER_ID
from edad.projections.view import View

PLAY = """
character add Hero strength=20 agility=25 hp=90 mastery.sword=4 mastery.suppleness=3
character add Ogre --npc hp={n}0 focus={n} strength={n} agility={n} will={n} mastery.club={n}
equip Ogre club kind=melee mastery=club damage={small} percent={n}0
test Hero strength --dc {n} secret=yes --dice 25
test Ogre strength mastery=club focus=yes --dc 3 --dice 80
test Hero agility --vs Ogre --dice 50,3
fight start --side us=Hero --side them=Ogre important=Ogre --dice 35,20
fight react Ogre defend bonus={small}
fight act Hero attack Ogre kind=melee mastery=sword dc={n} --dice 70,9
fight act Hero disengage --dice 2
fight next
fight act Ogre attack Hero focus=yes --dice 90,10
fight next
fight act Hero utility stat=strength dc={n} secret=yes --dice 25
"""


def heard(game):
    records = View(game.campaign, TABLE).records()
    return [(r.type, re.sub(CHARACTER_ID, "@", r.event.to_json())) for r in records]


def test_the_table_learns_nothing_of_an_npc_sheet_or_of_a_secret_threshold(new_game):
    one, other = new_game("event"), new_game("event")
    one(PLAY.format(n=20, small=2))
    other(PLAY.format(n=30, small=5))
    assert heard(one)[1:] == heard(other)[1:]


@pytest.mark.parametrize("rolled", ["test A strength", "fight act A utility stat=strength"])
def test_a_secret_threshold_keeps_its_outcome_until_it_is_revealed(fight, rolled):
    answer = fight(f"{rolled} dc=27 secret=yes --dice 28")
    assert answer["success"]
    seen = fight.text("log --last 1 --as Anne")
    assert ("28" in seen, "27" in seen, "success" in seen) == (True, False, False)
    fight(f"reveal {answer['entry']}")
    assert "threshold 27: success" in fight.text("log --last 1 --as Anne")


def test_the_table_sees_the_face_of_an_npc_and_the_gm_its_range_too(game):
    game("test X club --dc 10 --dice 41")
    assert "1R80 (41)" in game.text("log --last 1")
    assert "X tests club: 41, beats threshold 10: success." in game.text("log --last 1 --as table")


def test_the_dice_of_an_npc_count_in_the_statistics_of_the_gm_alone(game):
    game("test X club --dice 41")
    assert game("stats")["dice"]["80"]["41"] == 1
    assert game("stats --as table")["dice"] == {}
