import pytest


@pytest.fixture
def temple(game):
    game("""
        character add Maëlle --player Inès wis=13
        character add Brann --player Hugo wis=8
        character add Corbin --npc
        cult add Aube
        cult add Forge
        cult add Nuit --exclusive
        cult power Aube Lueur 3
        cult join party Aube
    """)
    return game


def pool(game, name="Maëlle", cult="Aube"):
    found = game(f"providence statement {name}")["pools"][cult]
    return found["known"], found["hidden"]


def test_each_cult_gives_the_wisdom_bonus_and_its_precepts(temple):
    temple("cult join Maëlle Forge\nadventure start A\nadventure end --precepts Maëlle:Forge=+1")
    assert temple("sheet Maëlle")["providence"] == {"Aube": 3, "Forge": 4}
    assert temple("sheet Brann")["providence"] == {"Aube": 0}


def test_broken_precepts_take_a_known_point_and_never_a_hidden_one(temple):
    temple("providence adjust Brann Aube 1 un cierge\nprovidence offer Brann Aube 2")
    for _ in range(2):
        temple("adventure start A\nadventure end --precepts Brann:Aube=-1")
        assert pool(temple, "Brann") == (0, 2)


def test_an_exclusive_cult_is_jealous_both_ways(temple):
    temple.refuses("cult join Brann Nuit", "providence.exclusive", cult="Nuit")
    temple("cult leave Brann Aube\ncult join Brann Nuit")
    temple.refuses("cult join Brann Forge", "providence.exclusive", cult="Nuit")


def test_a_power_is_bought_with_known_points_and_its_refusal_hides_the_rest(temple):
    temple("providence adjust Maëlle Aube 2 prière")
    refusal = str(temple.refuses("buy Maëlle power Lueur", "providence.known-short"))
    temple("providence offer Maëlle Aube 1d6 --dice 6")
    assert str(temple.refuses("buy Maëlle power Lueur", "providence.known-short")) == refusal
    temple("providence adjust Maëlle Aube 1 prière\nbuy Maëlle pouvoir lueur")
    assert pool(temple) == (0, 6)
    assert temple("sheet Maëlle")["powers"] == ["Lueur"]


def test_the_god_spends_hidden_points_first_even_after_being_left(temple):
    temple("providence adjust Maëlle Aube 3 prière\nprovidence offer Maëlle Aube 2")
    temple("cult leave Maëlle Aube\nprovidence intervene Maëlle Aube 3 la foudre")
    assert pool(temple) == (2, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("providence intervene Maëlle Aube 2 trop", "providence.short"),
        ("providence adjust Maëlle Aube -2 trop", "providence.known-short"),
        ("providence adjust Maëlle Aube -1 trop --secret", "providence.hidden-short"),
    ],
)
def test_no_ruling_takes_providence_below_zero(temple, line, cause):
    temple("providence adjust Maëlle Aube 1 prière")
    temple.refuses(f"{line} --force tant-pis", cause)


def test_the_god_rerolls_only_a_die_tied_to_the_character(temple):
    temple("providence offer Maëlle Aube 1\ntest Corbin axe --vs Brann:agility --dice 15,10")
    temple.refuses("providence reroll Maëlle Aube --roller Corbin", "providence.not-tied")
    temple("test Corbin axe --vs Maëlle:agility --dice 15,10")
    assert temple("providence reroll Maëlle Aube --roller Corbin --dice 10")["success"] is False
    assert pool(temple) == (0, 0)
    temple.refuses("providence reroll Maëlle Aube", "providence.short")
