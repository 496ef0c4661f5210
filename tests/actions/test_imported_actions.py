import pytest

from other_tools import lines, save

TYPED = """
    character add Ysolde
    action add Ysolde "trait de givre" cast damage=2d6+1 save=agility dc=13 half=yes
    action add Ysolde botte attack bonus=2
    """
KEYS = "dégâts=2d6+1 sauvegarde=agility dd=13 moitié=oui"
FILES = {
    "one column": f'Nom;Actions\nYsolde;"trait de givre sort {KEYS} ; botte : attaque bonus=2"',
    "a column each": f"Nom;Action trait de givre;Action 2\nYsolde;sort {KEYS};botte attack bonus=2",
    "TOML tables": """
        [Ysolde.actions]
        "trait de givre" = { action = "cast", damage = "2d6+1", save = "agility", dc = 13, half = true }
        botte = "attack bonus=2"
        """,  # noqa: E501
    "a TOML list": f"""
        [[character]]
        name = "Ysolde"
        actions = ["trait de givre cast {KEYS}", {{ name = "botte", action = "attack", bonus = 2 }}]
        """,
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_a_file_gives_the_same_actions_as_action_add(new_game, text):
    typed, read = new_game(), new_game()
    typed(TYPED)
    assert read(f"import characters {save(text)}")["warnings"] == []
    assert read("sheet Ysolde") == typed("sheet Ysolde")


def test_a_fault_is_placed_at_its_cell(game):
    file = lines("Nom;Actions", "Pia;tir damage=1d6", "Tom;tir damge=1d6")
    game.refuses(f"import characters {file}", "file.at-cell", row=3, column="Actions")


def test_a_stat_of_that_name_stays_a_stat(new_game):
    game = new_game("deck")
    game(f"import characters {lines('Nom;Actions;Action tir', 'Pia;3;damage=1d6')}")
    sheet = game("sheet Pia")
    assert (sheet["stats"]["actions"], sheet["actions"]) == (3, {"tir": {"damage": "1d6"}})
