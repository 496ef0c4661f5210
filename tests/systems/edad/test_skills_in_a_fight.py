import pytest

from random_play import cast


@pytest.fixture
def fight(new_game):
    game = cast(new_game, "edad")
    game("fight start --side us=A,B,C --side them=X --order C,B,A,X")
    return game


@pytest.mark.parametrize("words", ["test médecine B", "test B skill=medicine", "tester med B"])
@pytest.mark.parametrize(("face", "success"), [(10, False), (11, True)])
def test_a_skill_is_a_complex_action_that_is_rolled_with_the_stack(fight, words, face, success):
    assert fight(f"fight act C {words} dc=15 bonus=2 --dice {face}")["rolls"] == []
    resolved = fight("fight next")
    [roll] = resolved["rolls"]
    assert (roll["total"], roll["success"], resolved["order"][-1]) == (face + 5, success, "C")


def test_a_skill_is_offered_and_as_a_reaction_is_paid_for_as_complex(fight):
    assert "fight act C test skill=perception" in fight("fight show")["choices"]
    fight("fight pass C")
    assert fight("fight react B test agility")["fighters"]["B"]["reactivity"] == 2
    fight.refuses("fight react A test agility", "edad.cannot-pay", price=4)


def test_a_skill_reaches_the_fallen_and_is_lost_with_its_user(fight):
    fight("damage A 99\nfight act C test medicine A")
    assert len(fight("fight next")["rolls"]) == 1
    assert fight("fight act B test stealth\ndamage B 99\nfight next")["rolls"] == []


def test_diplomacy_adds_the_affinity_of_its_target(fight):
    fight("affinity shift X C 3 une dette\nfight act C test diplomacy X --dice 10")
    assert fight("fight next")["rolls"][0]["total"] == 13


def test_the_skill_must_be_named_and_known(fight):
    fight.refuses("fight act C test dc=10", "edad.which-skill")
    fight.refuses("fight act C test medecinne", "input.unknown-near")
