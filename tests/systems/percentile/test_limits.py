import pytest

from edad.ledger.messages import Message

COSTS = {
    "attack X": 1,
    "charge X": 2,
    "all-out X": 2,
    "dodge": 0,
    "parry": 1,
    "defend": 2,
    "walk": 1,
    "run": 2,
    "disengage": 2,
    "cast": 2,
    "regenerate": 2,
    "shout": 0,
    "speak": 1,
    "grab": 1,
    "concentrate": 1,
}


@pytest.mark.parametrize(("action", "cost"), COSTS.items())
def test_each_of_the_fifteen_actions_is_offered_has_its_cost_and_resolves(
    fight, play, action, cost
):
    assert any(line.startswith(f"fight act A {action}") for line in fight("fight show")["choices"])
    assert fight(f"fight act A {action}")["fighters"]["A"]["actions"] == 2 - cost
    answer = play()
    assert (answer["stack"], answer["fighters"]["A"]["actions"]) == ([], 2)


def test_a_round_has_two_actions_and_the_free_ones_come_on_top(fight):
    fight("fight act A grab name=torch")
    fight.refuses("fight act A run", "percentile.no-actions", left=1)
    fight("fight act A speak")
    fight.refuses("fight act A walk", "percentile.no-actions", left=0)
    assert fight("fight act A dodge")["choices"] == ["fight act A shout", "fight next"]


@pytest.mark.parametrize(
    ("action", "limit"),
    [
        ("attack X", "percentile.once.offence"),
        ("parry", "percentile.once.parry"),
        ("dodge", "percentile.once.dodge"),
    ],
)
def test_a_round_allows_one_offensive_action_one_parry_and_one_dodge(fight, play, action, limit):
    fight(f"fight act A {action}")
    fight.refuses(f"fight act A {action}", limit)
    play()
    assert len(fight(f"fight act A {action}")["stack"]) == 1


def test_the_gm_may_overrule_a_limit_and_nothing_goes_below_zero(fight, play):
    fight("fight act A all-out X --dice 99,1,99,1")
    assert fight('fight act A attack X --dice 1,6 --force "haste"')["fighters"]["A"]["actions"] == 0
    assert play()["hp"]["X"] == 24


@pytest.mark.parametrize(
    ("verb", "most"), [("walk", 10), ("run", 35), ("disengage", 15), ("charge X", 15)]
)
def test_each_move_has_its_longest_distance(fight, verb, most):
    fight.refuses(f"fight act A {verb} distance={most + 1}", "percentile.too-far", most=most)
    assert fight(f"fight act A {verb} distance={most}")["stack"]


def test_a_shout_has_five_words_and_punctuation_is_not_one(fight):
    fight.refuses(
        'fight act A shout text="un deux trois quatre cinq six"', "percentile.long-shout", count=6
    )
    assert fight('fight act A crier texte="un deux trois quatre cinq !"')["stack"]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("attack", "fight.needs-target"),
        ("parry A", "fight.needs-target"),
        ("disengage X", "percentile.no-target"),
        ("charge X distance=4", Message("percentile.short-charge", least=5)),
        ("charge X ranged=yes", "input.unknown-key"),
        ("cast damage=3", "percentile.spell-needs-target"),
        ("cast bonus=10", "percentile.bonus-to-what"),
        ("cast cost=0", Message("input.too-small", least=1)),
        ("juggle", Message("input.unknown", what=Message("word.action"))),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_cause(fight, action, cause):
    fight.refuses(f"fight act A {action}", cause)
