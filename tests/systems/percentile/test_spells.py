import re

import pytest

from edad.ledger.core.audience import TABLE
from edad.ledger.core.names import CHARACTER_ID
from edad.projections.view import View


def essence(answer):
    return answer["fighters"]["C"]["essence"]


def test_a_spell_with_no_chance_is_not_rolled_and_no_guard_stops_it(play):
    answer = play(C="cast X essence=12 damage=9", X="parry;dodge")
    assert (answer["rolls"], answer["hp"]["X"], essence(answer)) == ([], 21, 18)


def test_a_spell_that_fails_its_chance_still_costs_its_essence(play):
    answer = play(C="cast X essence=12 chance=40 damage=1d6 --dice 41,6")
    assert (answer["hp"]["X"], essence(answer)) == (30, 18)


def test_a_spell_may_heal_the_fallen(fight, play):
    fight("damage A 20")
    assert play(C="cast A heal=1d6 --dice 4")["may_act"] == ["A"]


@pytest.mark.parametrize(
    ("declared", "left"),
    [
        ("cast X cost=3 damage=1d10 --dice 9", [1]),
        ("cast X cost=4 damage=1d10 --dice 9", [0]),
        ("cast X cost=5 damage=1d10 --dice 9", [0, 1]),
        ("speak;cast X cost=4 damage=1d10 --dice 9", [0, 1]),
    ],
)
def test_a_long_spell_takes_the_actions_of_later_rounds_first(play, declared, left):
    answer = play(C=declared)
    for actions in left:
        assert (answer["hp"]["X"], answer["fighters"]["C"]["actions"]) == (30, actions)
        answer = play()
    assert (answer["hp"]["X"], answer["fighters"]["C"]["actions"]) == (21, 2)


def test_a_spell_of_two_actions_must_fit_in_the_round(fight):
    fight("fight act A speak")
    fight.refuses("fight act A cast", "percentile.no-actions", left=1)


@pytest.mark.parametrize("mishap", ["damage C 14", "damage X 30", "condition C add gagged"])
def test_a_long_spell_is_lost_with_its_caster_its_target_or_its_voice(fight, play, mishap):
    play(C="cast X cost=8 essence=10 damage=9")
    fight(mishap)
    answer = play()
    assert (answer["stack"], essence(answer), answer["fighters"]["C"]["actions"]) == ([], 30, 2)


@pytest.mark.parametrize("condition", ["gagged", "ligoté"])
def test_a_spell_needs_the_mouth_and_the_hands(fight, play, condition):
    fight(f"condition A add {condition}")
    fight.refuses("fight act A cast", "percentile.hindered")
    assert "fight act A cast" not in fight("fight show")["choices"]
    assert play(A='cast X damage=9 --force "a silent spell"')["hp"]["X"] == 21


def test_essence_that_is_promised_to_one_spell_cannot_pay_for_another(fight):
    fight("fight next\n" * 4 + "fight act C cast cost=1 essence=20")
    fight.refuses("fight act C cast cost=1 essence=11", "percentile.no-essence", held=10)


def test_regenerating_gives_ten_essence_once_a_day_up_to_the_maximum(fight, play):
    play(C="cast essence=14")
    assert essence(play(C="regenerate")) == 26
    fight("fight next\n" * 4)
    fight.refuses("fight act C regenerate", "percentile.regenerated")
    fight("day")
    assert essence(play(C="regenerate")) == 30


def test_essence_stays_spent_between_fights_until_the_gm_gives_it_back(fight, play):
    play(C="cast essence=14")
    assert essence(fight("fight end\nfight start --side us=C --side them=X")) == 16
    assert fight("sheet C")["figures"] == {"essence-left": 16}
    assert essence(fight("character set C essence-spent=0\nfight show")) == 30


def test_the_table_learns_nothing_of_an_npc_sheet(new_game):
    script = """
        character add Hero dex=20 hp=50 attack=90
        character add Hag --npc dex={small} hp={n} essence={n} attack={n} parry={n} damage=1d{n}
        fight start --side us=Hero --side them=Hag --dice 1,1
        fight act Hero attack Hag --dice 5,2
        fight next
        fight act Hag attack Hero bonus={small} --dice 5,7
        fight act Hag parry --dice 99
        fight next
        fight next
        fight act Hag cast Hero essence={n} chance={n} damage=1d{n} --dice 5,7
        fight next
        fight next
        fight act Hag regenerate
        fight next
    """

    def heard(**numbers):
        game = new_game("percentile")
        game(script.format(**numbers))
        records = View(game.campaign, TABLE).records()
        return [(r.type, re.sub(CHARACTER_ID, "@", r.event.to_json())) for r in records][1:]

    assert heard(n=20, small=3) == heard(n=60, small=8)


def test_the_fight_shows_how_far_a_long_spell_has_got(fight, play):
    play(C="cast cost=5")
    assert "casting, 1 action after this round" in fight.text("fight show --as table")
    play()
    assert "finishing a spell" in fight.text("fight show --as table")
