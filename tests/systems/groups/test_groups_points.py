import pytest

from edad.ledger.messages import Message
from random_play import cast


@pytest.fixture
def game(new_game):
    """A has 3 rapidity, 4 velocity, 1 celerity and 6 energy. B has no celerity."""
    game = cast(new_game, "groups")
    game("fight start --side us=A,B --side them=X --order A,B,X")
    return game


def points(game, who="A"):
    fighter = game("fight show")["fighters"][who]
    return tuple(fighter[pool] for pool in ("rapidity", "velocity", "celerity", "energy"))


def hp(game, who="X"):
    return game(f"sheet {who}")["hp"]


def a_round(game):
    return game("fight next\nfight next\nfight next")


@pytest.mark.parametrize("ending", ["fight next", "fight pass A"])
def test_points_come_back_at_the_end_of_the_turn_and_energy_does_not(game, ending):
    answer = game("fight act A lunge X rapidity=2 velocity=3 celerity=1 energy=2")
    assert "A: energy −2, rapidity −2, velocity −3, celerity −1." in answer["text"]
    assert points(game) == (1, 1, 0, 4)
    game(ending)
    assert points(game) == (3, 4, 1, 4)


def test_what_is_spent_out_of_turn_is_missing_from_the_next_turn(game):
    game("fight next\nfight react A evade velocity=3\nfight next")
    assert game("fight next")["may_act"] == ["A"]
    assert points(game) == (3, 1, 1, 6)


def test_points_can_be_spent_before_the_first_turn(game):
    game("fight react B defend rapidity=2\nfight next")
    assert points(game, "B")[0] == 0


def test_out_of_turn_an_action_is_a_reaction_and_cannot_wait(game):
    game.refuses("fight act B strike X", "fight.not-their-turn", name="B")
    game.refuses("fight react B strike X rapidity=3", "groups.cannot-wait", name="B", held=2)


def test_an_overruled_price_takes_only_what_is_left(game):
    game("fight react B strike X rapidity=3 energy=9 damage=2 --force heroic")
    assert (points(game, "B"), hp(game)) == ((0, 3, 0, 0), 13)


def test_a_new_fight_fills_everything_and_coming_back_fills_nothing(game):
    game("fight react B instant energy=4 rapidity=1\nfight leave B\nfight join B --side us")
    assert points(game, "B") == (1, 3, 0, 0)
    game("fight end\nfight start --side us=B --side them=X")
    assert points(game, "B") == (2, 3, 0, 4)


def test_a_stat_that_is_set_in_mid_fight_counts_at_once(game):
    game("fight act A run velocity=3\ncharacter set A rapidity=5 velocity=2")
    assert points(game)[:2] == (5, 0)
    game("fight next")
    assert points(game)[:2] == (5, 2)


def test_an_action_that_costs_too_much_waits_and_pays_the_rest_next_turn(game):
    declared = game("fight act A charge X rapidity=4 velocity=6 damage=1d6 --dice 5")
    assert (points(game), hp(game), len(declared["stack"])) == ((0, 0, 1, 6), 15, 1)
    assert "charge still costs rapidity 1, velocity 2" in game.text("fight show")
    assert a_round(game)["stack"] == []
    assert (points(game), hp(game)) == ((2, 2, 1, 6), 10)


def test_it_waits_again_if_the_points_went_on_a_defence(game):
    game("fight act A cleave X rapidity=5 damage=4\nfight next\nfight react A defend rapidity=2")
    game("fight next\nfight next")
    assert (points(game)[0], hp(game)) == (0, 15)
    a_round(game)
    assert (points(game)[0], hp(game)) == (2, 11)


def test_several_wait_and_are_paid_for_oldest_first(game):
    game("fight act A first X rapidity=5 damage=1\nfight act A second X rapidity=2 damage=4")
    assert [action["action"] for action in a_round(game)["stack"]] == ["second"]
    assert hp(game) == 14


def test_nothing_waits_for_points_that_one_never_has(game):
    game("fight next")
    game.refuses(
        "fight act B spell X celerity=1",
        "groups.no-such-points",
        name="B",
        pool=Message("groups.resource.celerity"),
    )
    game.refuses("fight act B spell X energy=5", "groups.no-energy")


def test_a_waiting_action_is_lost_with_its_actor(game):
    game("fight act A cleave X rapidity=5 damage=4\nfight next")
    assert game("damage A 99")["stack"] == []
    game("heal A 999\nfight next\nfight next")
    assert (points(game)[0], hp(game)) == (3, 15)


def test_a_waiting_action_whose_target_has_gone_costs_no_more(game):
    game("fight act A cleave X rapidity=5 damage=4\nfight next\nfight leave X")
    assert "is lost" in game("fight next")["text"]
    assert points(game)[0] == 3


def test_it_completes_however_the_turn_comes_round(game):
    game("fight act A cleave X rapidity=5 damage=1d6 --dice 6\nfight next")
    game("fight order A,X,B\nfight next")
    assert game("damage B 99")["may_act"] == ["A"]
    assert hp(game) == 9


def test_its_roll_can_be_made_again_when_it_completes(game):
    declared = game("fight act A cleave X rapidity=4 roll=1d20 vs=10 damage=99 --dice 3")["entry"]
    a_round(game)
    again = game(f"karma reroll A --entry {declared} --dice 12")
    assert (again["fighters"]["X"]["down"], again["may_act"]) == (True, ["A"])


def test_one_instant_skill_for_each_character_and_round(game):
    game("fight act A instant X energy=2 damage=1\nfight react B instantané X énergie=1 dégâts=1")
    game("fight next")
    game.refuses("fight react A instant energy=1", "groups.one-instant")
    game("fight next\nfight next\nfight react B instant X energy=1 damage=1")
    assert hp(game) == 12


def test_whatever_costs_energy_out_of_turn_is_the_instant_skill(game):
    game("fight react B éclair X energy=1 damage=1")
    for verb in ("instant", "foudre", "defend"):
        game.refuses(f"fight react B {verb} energy=1", "groups.one-instant", name="B")
    assert not any("react B instant" in line for line in game("fight show")["choices"])
    game("fight react B riposte X rapidity=1 energy=0")
    game(
        "fight act A éclair X energy=1\nfight act A foudre X energy=1\nfight act A instant energy=1"
    )
    assert points(game)[3] == 3


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("react B move velocity=1", True),
        ("react Y éclair A celerity=1", True),
        ("react B défense velocity=1", False),
        ("react B Évasion velocity=1", False),
        ("react B bond velocity=1 energy=1", False),
        ("react B riposte X rapidity=1", False),
        ("act A move velocity=1", False),
    ],
)
def test_moves_and_magic_out_of_turn_are_warned_of_unless_they_defend(game, line, warned):
    game("fight join Y --side wolves")
    assert bool(game(f"fight {line}")["warnings"]) is warned


def test_an_instant_skill_never_waits(game):
    game.refuses("fight act A instant X celerity=2", "groups.cannot-wait")


def test_players_see_that_an_npc_waits_but_not_its_price(game):
    game("fight next\nfight next\nfight act X pounce A velocity=11 damage=3")
    assert game("fight show --as table")["stack"][0]["keys"] == {}
    assert "still costs" not in game.text("fight show --as table")
    assert "velocity" not in game.text("log --as table --last 1")
