import pytest


@pytest.fixture
def lair(game):
    game("""
        character add Brann
        character add Loup --model con=6 worth=15 --item dagger
        affinity factor Loup meute grise 2
        character add Loup --like Loup --npc --count 2
    """)
    return game


def listed(game, more=""):
    return list(game(f"character list {more}")["characters"])


def test_a_batch_copies_its_model_and_its_numbers_go_on(lair):
    lair("character set Loup con=9\ncharacter add Loup --like Loup --npc str=12")
    first, third = lair("sheet Loup1"), lair("sheet Loup3")
    assert (first["max_hp"], third["max_hp"], third["stats"]["str"]) == (6, 9, 12)
    assert list(third["items"]) == ["dagger"]
    assert lair("affinity show Loup3 Loup1")["affinity"] == 2


def test_a_batchs_name_means_the_latest_batch(lair):
    lair("character add Loup --like Loup --npc --count 2")
    fighters = lair("fight start --side nous=party --side eux=lou")["fighters"]
    assert list(fighters) == ["Brann", "Loup3", "Loup4"]


def test_a_model_never_plays(game):
    game("character add Loup --model")
    game.refuses("test Loup stealth --force pour-voir", "character.model-never-plays")


def test_fallen_npcs_drop_out_of_lists_and_fallen_pcs_do_not(lair):
    lair("damage Loup1,Brann 20")
    assert listed(lair) == ["Brann", "Loup2", "Loup"]
    assert "Loup1" in listed(lair, "--all")
    lair("heal Loup1 20")
    assert "Loup1" in listed(lair)


def test_for_players_an_npc_fades_with_the_next_adventure_until_it_is_met_again(lair):
    lair("test Loup1 stealth\ntest Loup2 stealth\nadventure start Suite\ntest Loup2 stealth")
    assert listed(lair, "--as table") == ["Brann", "Loup2"]
    assert "Loup1" in listed(lair, "--as table --all")
    assert "Loup1" in listed(lair)
