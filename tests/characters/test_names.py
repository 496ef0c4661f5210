import pytest


@pytest.fixture
def cast(game):
    game("""
        character add "Éloïse Cœur-d'Acier" --player Zoé
        character add Mar
        character add Marius
        character add Martin
    """)
    return game


@pytest.mark.parametrize("typed", ["elo", "ÉLOÏSE", '"eloise coeur d’acier"'])
def test_a_name_matches_in_any_case_and_accents_or_by_its_beginning(cast, typed):
    assert cast(f"sheet {typed}")["name"] == "Éloïse Cœur-d'Acier"


def test_an_exact_name_beats_a_beginning_and_an_unclear_one_lists_its_fits(cast):
    assert cast("sheet mar")["name"] == "Mar"
    assert "Mar, Marius, Martin" in cast.refused("sheet ma")
    assert "Did you mean Marius" in cast.refused("sheet Maruis")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("marius", "already a character"),
        ("Groupe", "already means something"),
        ("a,b", "holds ,"),
        ('" "', "blank"),
        ("x" * 81, "80 at most"),
        ("Lou --player table", "already means something"),
        ("Lou vitesse=3", "The keys here are: str"),
        ("Lou str=fort", "whole number"),
    ],
)
def test_a_character_that_could_not_be_cited_or_read_is_refused(cast, name, cause):
    assert cause in cast.refused(f"character add {name}")


def test_old_entries_keep_the_name_of_their_time(cast):
    cast("karma bonus Marius avant\ncharacter rename Marius Auguste\nkarma bonus aug après")
    cast("character rename Auguste Oups\nundo\nkarma bonus aug enfin")
    entries = cast("log --character Auguste --kind karma --last 3")["entries"]
    assert [entry["text"].split(":")[0] for entry in entries] == ["Marius", "Auguste", "Auguste"]


def test_a_player_keeps_the_first_spelling_of_their_name(new_game):
    game = new_game()
    game("character add A --player Zoé\ncharacter add B --player Anne")
    game.reopen()
    game("character add C --player ZOE\ncharacter set B --player zoe")
    assert game.campaign.state().players == ["Zoé", "Anne"]
    assert [game(f"sheet {name}")["player"] for name in "ABC"] == ["Zoé"] * 3


def test_a_beginning_and_a_number_name_one_of_a_batch(cast):
    cast("character add Gobelin --npc --count 12\ncharacter add Garde --npc --count 2")
    assert cast("sheet g3")["name"] == "Gobelin3"
    assert cast("sheet gob2")["name"] == "Gobelin2"
    assert "Gobelin2, Garde2" in cast.refused("sheet G2")
    assert "Unknown character" in cast.refused("sheet G13")
    cast("fight start --side a=Mar --side b=Garde --order Mar,Garde")
    assert "attack on Garde2" in cast.text("fight act Mar attack G2")
