"""What foes are worth, and the encounters that hold them."""

import pytest

from edad.ledger.core.system import SYSTEMS
from support import CASTS

CAST = """
character add Ana --player Anne
character add Bob --player Boris
character add "Dame Ysolde" --npc str=12 axe=3 --feat cold-blood
character add Gobelin --model con=6 worth=20 --item dagger
character add Ogre --model con=24 worth=100
"""


@pytest.fixture
def game(game):
    game(CAST + "encounter add Embuscade Gobelin=3 Ogre")
    return game


def test_worth_is_on_the_sheets_and_lists_of_foes_alone(game):
    assert [game(f"sheet {name}")["worth"] for name in ("Ogre", "Ysolde", "Ana")] == [100, 18, None]
    listed = game("character list")["characters"]
    assert (listed["Gobelin"]["worth"], "worth" in listed["Ana"]) == (20, False)
    assert game.text("sheet Ogre").lower().count("worth") == 1


def test_why_gives_the_terms_of_a_worth(game):
    assert [term["amount"] for term in game("why Ysolde valeur")["terms"]] == [10, 3, 5]
    [stated] = game("why Ogre worth")["terms"]
    assert (stated["amount"], stated["entry"]) == (100, "3c")


def test_it_shows_the_award_that_its_fight_then_brings(game):
    shown = game("encounter show emb")
    assert (shown["worth"], shown["share"], shown["foes"]["Gobelin"]["count"]) == (160, 8, 3)
    game("adventure start Clocher\nfight start --encounter emb\nfight end\nadventure end")
    review = game("karma review")
    assert (review["against"], review["share"]) == (160, 8)


def test_nothing_of_it_reaches_a_player_until_it_starts(game, new_game):
    other = new_game()
    other("character add Ana --player Anne\ncharacter add Bob --player Boris")
    for line in ("status", "log", "encounter list", "character list"):
        assert game.text(f"{line} --as Anne") == other.text(f"{line} --as Anne")
    game.refuses("encounter show Embuscade --as table", "input.unknown-none")
    game("fight start --encounter Embuscade")
    assert game("encounter list --as table")["encounters"] == []
    assert "worth" not in game("character list --as table")["characters"]["Ogre1"]


def test_starting_it_makes_the_foes_against_those_present(game):
    game("session start --absent Bob\nencounter add Embuscade Gobelin=2 Ysolde")
    fighters = game("fight start --encounter Embuscade --surprised groupe")["fighters"]
    assert {name: fighter["side"] for name, fighter in fighters.items()} == {
        "Ana": "groupe",
        **dict.fromkeys(("Gobelin1", "Gobelin2", "Dame Ysolde"), "foes"),
    }
    assert game("sheet Gobelin2")["items"].keys() == {"dagger"}
    again = game("fight end\nfight start --encounter Embuscade")
    assert "Gobelin4" in again["order"]
    assert game("audit")["ok"]


def test_sides_add_allies_or_stand_for_the_party(game):
    allied = game("fight start --encounter emb --side party=Ysolde")["fighters"]
    assert allied["Dame Ysolde"]["side"] == allied["Bob"]["side"]
    alone = game("undo\nfight start Guet --encounter emb --side éclaireur=Ana")
    assert "Bob" not in alone["order"]
    assert "Guet" in game.text("fight show --as table")


def test_status_lists_those_still_to_play(game):
    assert [found["name"] for found in game("status")["encounters"]] == ["Embuscade"]
    game("fight start --encounter Embuscade")
    assert game("status")["encounters"] == []
    assert game("encounter list")["encounters"][0]["fight"] == 1
    assert len(game("undo\nstatus")["encounters"]) == 1
    game.refuses("sheet Gobelin1", "input.unknown-near")


def test_it_is_replaced_removed_and_brought_back(game):
    assert game("encounter add embuscade Ogre=2")["warnings"]
    assert game("encounter show Embuscade")["worth"] == 200
    assert game("encounter remove Embuscade\nencounter list")["encounters"] == []
    assert game("undo\nundo\nencounter show Embuscade")["worth"] == 160


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("encounter add Duel Ana", "encounter.player-character"),
        ("encounter add Duel Ysolde=2", "encounter.one-of-a-kind"),
        ("encounter add Duel Ogre=0", "input.too-small"),
        ("encounter add Duel Ogre=deux", "input.not-whole"),
        ("encounter add Duel Ogre=150 Gobelin=50", "fight.too-many"),
        ("encounter add Duel ,", "encounter.empty"),
        ("fight start --encounter Embuscode", "input.unknown-near"),
        ("fight start", "usage.one-of"),
    ],
)
def test_refusals(game, line, key):
    game.refuses(line, key)


def test_it_needs_a_party_and_foes_who_still_play(game):
    game("encounter add Duel Ysolde\ncharacter retire Ysolde --dead")
    game.refuses("fight start --encounter Duel", "character.not-active", name="Dame Ysolde")
    game("character retire party")
    game.refuses("fight start --encounter Embuscade", "encounter.no-party")


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_starts_in_every_system(new_game, system):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    game("character add Sbire --model --like X\nencounter add Guet Sbire=2 Y")
    assert game("why Sbire worth")["value"] == game("sheet X")["worth"]
    assert len(game("fight start --encounter Guet")["fighters"]) == 6
