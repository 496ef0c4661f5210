import pytest


@pytest.fixture
def company(game):
    game("""
        character add Brann --player Hugo aur=9
        character add Ysolde --player Lou aur=15 diplomacy=2
        character add Corbin --npc aur=12
        affinity factor Brann peuple nain 2
        affinity factor Brann métier soldat -1
        affinity factor Ysolde peuple elfe
        affinity factor Corbin Peuple Elfe 1
    """)
    return game


def felt(game, a, b, more=""):
    return game(f"affinity show {a} {b} {more}")["affinity"]


def test_an_affinity_sums_factors_aura_and_shifts_and_is_not_symmetric(company):
    assert felt(company, "Brann", "Ysolde") == -2 + 1 + 5
    assert felt(company, "Ysolde", "Brann") == -1
    first = company("affinity shift Brann Ysolde -3 une moquerie")["entry"]
    company("affinity shift Brann Ysolde 1 des excuses")
    assert felt(company, "Brann", "Ysolde") == 2
    assert felt(company, "Brann", "Ysolde", f"--at {first}") == 1
    assert sum(t["amount"] for t in company("affinity show Brann Ysolde")["terms"]) == 2


def test_a_grudge_multiplies_one_factor_against_one_value_until_it_ends(company):
    company("character add Homme\naffinity grudge Brann peuple elfe 3")
    assert felt(company, "Brann", "Ysolde") == -6 + 1 + 5
    assert felt(company, "Brann", "Homme") == -2 + 1
    company("affinity grudge Brann peuple elfe 1")
    assert felt(company, "Brann", "Ysolde") == 4


def test_a_grudge_is_changed_or_ended_under_any_word_for_its_factor(company):
    company("affinity grudge Brann peuple elfe 3\naffinity grudge Brann race elfe 2")
    assert felt(company, "Brann", "Ysolde") == -4 + 1 + 5
    company("affinity grudge Brann people Elfe 1")
    assert felt(company, "Brann", "Ysolde") == -2 + 1 + 5


def test_an_unusual_score_is_kept_with_a_warning(company):
    assert len(company("affinity factor Brann peuple nain 4")["warnings"]) == 1
    assert felt(company, "Brann", "Ysolde") == -4 + 1 + 5


def test_diplomacy_adds_the_affinity_and_counts_aura_once(company):
    assert company("test Ysolde diplomatie --toward Brann --dc 15 --dice 10")["total"] == 10 + 2 + 4


def test_what_an_npc_feels_stays_out_of_a_test_toward_it(company):
    assert company("test Ysolde diplomacy --toward Corbin --dc 15 --dice 10")["total"] == 18
    seen = company("log --last 1 --as Lou")["entries"][0]["text"]
    assert "success" in seen
    assert "18" not in seen
    company.refuses("affinity show Corbin Ysolde --as Lou", "character.secret-sheet")
    assert felt(company, "Brann", "Corbin", "--as Lou") is None


def test_the_table_and_the_history_follow_what_stands(company):
    company("affinity shift Brann Corbin 5 erreur\nundo\naffinity shift Brann Ysolde -1 la dispute")
    assert company("affinity show")["affinities"]["Brann"] == {"Ysolde": 3, "Corbin": 1}
    history = company("affinity history Brann")["history"]
    assert [change["kind"] for change in history] == ["factor", "factor", "shift"]
    assert history[-1]["reason"] == "la dispute"


@pytest.mark.parametrize(
    ("words", "close"),
    [
        ("factor Corbin peuple naine", "nain"),
        ("factor Corbin métier soldate", "soldat"),
        ("factor Corbin peuples elfe", "Peuple"),
        ("grudge Brann peuple elfes 2", "Elfe"),
        ("factor Corbin peuple NAIN", None),
        ("factor Corbin métier naine", None),
        ("factor Corbin peuple demi-elfe", None),
        ("factor Brann peuple naine", None),
    ],
)
def test_a_word_close_to_one_in_use_is_warned_of(company, words, close):
    warnings = company(f"affinity {words}")["warnings"]
    assert [f"({close})" in warning for warning in warnings] == ([True] if close else [])


def test_a_faith_that_is_not_the_character_s_cult_is_warned_of_whichever_comes_first(company):
    company('cult add "Ordre de l\'Aube"\ncult add Forge')
    assert company("affinity factor Brann religion Aube")["warnings"] == []
    assert "Forge" in company("cult join Brann Forge")["warnings"][0]
    assert company("cult join Brann Ordre")["warnings"] == []
    assert "Lune" in company("affinity factor Brann religion Lune")["warnings"][0]
    assert company("affinity factor Brann métier forgeron")["warnings"] == []
