import pytest

from edad.ledger.characters.commands import AddCharacter
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.story.commands import WriteNote
from support import assert_says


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
    cast.refuses("sheet ma", "input.ambiguous", fits="Mar, Marius, Martin")
    cast.refuses("sheet Maruis", "input.unknown-near", near={"Marius"})


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("marius", "character.name-taken"),
        ("Groupe", "character.reserved-name"),
        ("a,b", Message("input.bad-name", sign=",")),
        ('" "', "input.blank-name"),
        ("x" * 81, Message("input.long-name", most=80)),
        ("Lou --player table", "character.reserved-name"),
        ("Lou vitesse=3", Message("input.unknown-key", known={"str"})),
        ("Lou str=fort", "input.not-whole"),
    ],
)
def test_a_character_that_could_not_be_cited_or_read_is_refused(cast, name, cause):
    cast.refuses(f"character add {name}", cause)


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
    cast.refuses("sheet G2", "input.ambiguous", fits="Gobelin2, Garde2")
    cast.refuses("sheet G13", "input.unknown", what=Message("word.character"))
    cast("fight start --side a=Mar --side b=Garde --order Mar,Garde")
    assert "attack on Garde2" in cast.text("fight act Mar attack G2")


def test_a_rename_frees_one_name_and_takes_another_within_a_script(game, tmp_path):
    lines = ["character add Loup", "character rename Loup Renard", "character add LOUP"]
    (tmp_path / "s.txt").write_text("\n".join([*lines, "character add renard"]), "utf-8")
    game.refuses("run s.txt", "character.name-taken", name="Renard")
    (tmp_path / "s.txt").write_text("\n".join([*lines, "give loup os"]), "utf-8")
    game("run s.txt")
    assert [game(f"sheet {name}")["goods"] for name in ("Renard", "Loup")] == [{}, {"os": 1}]


@pytest.mark.parametrize(
    "blank", ["\u200b", "\u200d \u2060", "\u3164", "\u202e", "\u0301", "\ufe0f"]
)
def test_a_name_or_a_note_that_would_show_nothing_is_refused(game, blank):
    for command, key in (
        (AddCharacter(name=blank), "input.blank-name"),
        (AddCharacter(name="Brann", player=blank), "input.blank-name"),
        (WriteNote(text=blank), "input.blank-text"),
    ):
        with pytest.raises(Refusal) as refused:
            game.campaign.send(command)
        assert_says(refused.value, key)


def test_an_invisible_sign_makes_no_second_character_of_the_same_name(cast):
    cast.refuses("character add Ma\u00adrius\u200e", "character.name-taken")
    assert cast("character add Lou\u2060ise\nsheet Louise")["name"] == "Louise"
