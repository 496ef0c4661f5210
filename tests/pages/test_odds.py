from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from edad.ledger.dice.expression import evaluate, fixed_dice
from edad.ledger.dice.notation import parse
from edad.projections.what_if.dice_outcomes import ChosenFaces, values
from fords import CAST, START, blow, ford


def odds(game, asked, key="odds"):
    [question] = game(f"replay --what-if {asked}")["what_if"]
    return question[key] and Fraction(question[key]["numerator"], question[key]["denominator"])


def test_beating_ten_on_a_d20_is_even_and_a_bonus_adds_its_faces(game):
    _, miss, *_ = ford(game)
    assert odds(game, f"{miss}:Héros=11") == Fraction(1, 2)
    assert odds(game, f"{miss}:Héros=+2", "odds_with_bonus") == Fraction(12, 20)
    assert "10 in 20 (50%)" in game.text(f"replay --what-if {miss}:Héros=11")


def test_a_roll_with_nothing_to_beat_has_no_odds(game):
    *_, struck = ford(game)
    assert odds(game, f"{struck}:Orque.damage=1") is None


def parried(game, attack, parry=""):
    game(f"{CAST}character set Orque reactivity=9\n{START}")
    game(f"fight act Héros attack Orque --dice {attack}\nfight react Orque parry {parry}")
    return game("fight next")["entry"]


def test_a_parry_stays_as_it_fell(game):
    assert odds(game, f"{parried(game, 12, '--dice 15')}:Héros=16") == Fraction(5, 20)


def test_a_parry_that_was_never_rolled_is_counted_over(game):
    wins = sum(hit > 10 and hit > parry for hit in range(1, 21) for parry in range(1, 21))
    assert odds(game, f"{parried(game, 3)}:Héros=16") == Fraction(wins, 400)


@pytest.mark.parametrize("armour", ["", "equip Orque leather"])
def test_a_player_gets_no_odds_against_an_npc_armoured_or_not(game, armour):
    game(f"{CAST}{armour}\n{START}")
    _, miss = blow(game, "Héros", "Orque", "9")
    blow(game, "Orque", "Héros", "2")
    _, close = blow(game, "Héros", "Orque", "12,1")
    true = Fraction(7 if armour else 10, 20)
    assert odds(game, f"{miss}:Héros=2") == true
    assert odds(game, f"{miss}:Héros=2 --as Marc") is None
    assert odds(game, f"{close}:Héros=2 --as Marc") is None
    game("reveal --fight")
    assert odds(game, f"{miss}:Héros=2 --as Marc") == true


def test_between_player_characters_the_table_gets_the_true_odds(game):
    game(f"{CAST}character add Rival --player Anne str=18 reactivity=9 --item sword --item leather")
    game("fight start --side a=Héros --side b=Rival --order Héros,Rival")
    game("fight act Héros attack Rival --dice 3\nfight react Rival parry")
    asked = f"{game('fight next')['entry']}:Héros=16"
    wins = sum(hit > 13 and hit > parry for hit in range(1, 21) for parry in range(1, 21))
    assert odds(game, f"{asked} --as table") == odds(game, asked) == Fraction(wins, 400)


@pytest.mark.parametrize("dice", ["20,5", "1,5", "10"])
def test_the_tables_odds_count_a_die_that_explodes_whatever_it_showed(game, dice):
    game(f"{CAST}option edad.exploding on\n{START}")
    entry = game(f"test Héros agility --dc 3 --dice {dice}")["entry"]
    assert odds(game, f"{entry}:Héros=2 --as table") == Fraction(17, 20)


def test_a_penalty_is_not_called_a_bonus(game):
    _, miss, *_ = ford(game)
    assert "With the penalty: 8 in 20" in game.text(f"replay --what-if {miss}:Héros=-2")


def test_several_dice_are_counted_exactly_and_exploding_ones_are_declined(new_game):
    game = new_game("classic")
    game("character add A --player Anne hp=30\ncharacter add X --npc hp=30")
    game("fight start --side a=A --side x=X --order A,X")
    plain = game("fight act A attack X roll=2d6 vs=10 --dice 1,2")["entry"]
    game("fight next")
    exploding = game("fight act X attack A roll=3d6! vs=10 --dice 1,2,3")["entry"]
    assert odds(game, f"{plain}:A=6,6") == Fraction(6, 36)
    assert "too many ways" in game.text(f"replay --what-if {exploding}:X=5")


@pytest.mark.parametrize("typed", ["1d8+2d4-1", "4d4kh3", "3d6cs>=5", "2d4*1d4/2", "1R3-7+2dF"])
def test_the_chance_of_each_value_is_that_of_trying_every_fall(typed):
    node = parse(typed)
    falls = list(product(*(range(low, high + 1) for low, high in fixed_dice(node))))
    counted = Counter(evaluate(node, ChosenFaces(faces)) for faces in falls)
    found = values(node)
    assert {value: way.chance * len(falls) for value, way in found.items()} == counted
    assert all(evaluate(node, ChosenFaces(way.faces)) == value for value, way in found.items())


def test_a_handful_of_dice_is_counted_too(new_game):
    game = new_game("classic")
    game("character add A --player Anne hp=30\ncharacter add X --npc hp=30")
    game("fight start --side a=A --side x=X --order A,X")
    entry = game("fight act A attack X roll=1d20+8d6 vs=39")["entry"]
    # The sums run from 9 to 68, and are symmetrical.
    assert odds(game, f"{entry}:A=+1") == Fraction(1, 2)


def test_where_a_low_roll_wins_a_bonus_raises_the_chance(new_game):
    game = new_game("percentile")
    game("character add A --player Anne hp=30 attack=40\ncharacter add X --npc hp=30")
    game("fight start --side a=A --side x=X --order A,X")
    entry = game("test A attack --dice 45")["entry"]
    assert odds(game, f"{entry}:A=+10") == Fraction(40, 100)
    assert odds(game, f"{entry}:A=+10", "odds_with_bonus") == Fraction(50, 100)
    assert odds(game, f"{entry}:A=+10 --as Anne", "odds_with_bonus") == Fraction(50, 100)
    assert game(f"replay --what-if {entry}:A=+5")["diverges_at"] == entry
    assert game(f"replay --what-if {entry}:A=+4")["diverges_at"] is None
