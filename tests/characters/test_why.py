import random

import pytest

from edad.projections.characters.figures import figures_of
from edad.projections.view import View
from support import CASTS


def terms(game, line):
    return [(term["amount"], term["entry"]) for term in game(f"why {line}")["terms"]]


@pytest.mark.parametrize("system", sorted(cast.stem for cast in CASTS.glob("*.txt")))
def test_every_number_on_a_sheet_is_the_sum_of_terms_that_each_cite_an_entry(new_game, system):
    game, chance = new_game(system), random.Random(1)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    game("cult add Aube\ncult join A Aube\nprovidence offer A Aube 1d4\ngive A or 5\ngive A or -2")
    game("buy A skill diplomacy 2\nbuy A attribute wis")
    frame = game("fight start --side a=A,B --side x=X,Y")
    for _ in range(25):
        frame = game(chance.choice(frame["choices"]))
    game("fight end\ndamage A 2\nheal A 1")
    view, sheet = View(game.campaign), game("sheet A")
    figures = list(figures_of(view.state, view.system, view.character("A")))
    assert {"hp", "karma", "stats.wis", "skills.diplomacy", "goods.or"} <= {f.path for f in figures}
    for figure in figures:
        why, shown = game(f'why A "{figure.path}"'), sheet
        for key in why["field"].split("."):
            shown = shown[key]
        assert why["field"] == figure.path
        assert why["value"] == shown == sum(term["amount"] for term in why["terms"])
        assert all(term["entry"] for term in why["terms"]), why


def test_a_skill_is_traced_to_its_grants_purchases_and_load(game):
    game("character add A stealth=2\nbuy A skill stealth 3\nbuy A attribute dex\nequip A plate")
    why = game("why A discrétion")
    assert [(t["term"], t["amount"], t["entries"]) for t in why["terms"]] == [
        ("ranks", 5, ["2", "3"]),
        ("Dexterity", 1, ["4"]),
        ("excess load", -5, ["5"]),
    ]


def test_a_wound_names_who_dealt_it_and_follows_a_reroll(game):
    game("character add A con=20\ncharacter add B\nfight start --side a=A --side b=B --order B,A")
    game("fight act B cast A damage=2\nfight next\nfight pass A\nfight next")
    game("fight act B attack A --dice 3,3\nfight next\nkarma reroll B --dice 15")
    game('damage A 1 --reason "une chute"')
    why = game("why A hp")
    assert [(t["amount"], t["entry"], t["by"]) for t in why["terms"]] == [
        (20, "2", None),
        (-2, "6", "B"),
        (-3, "11", "B"),
        (-1, "12", None),
    ]
    assert "une chute" in game.text("why A pv --lang fr")


def test_what_was_undone_or_wholly_healed_is_left_out_and_at_looks_back(game):
    game("character add A\ndamage A 3\nheal A 9\ndamage A 2\ndamage A 1\nundo 5")
    assert terms(game, "A hp") == [(10, "2"), (-1, "6")]
    assert terms(game, "A hp --at 5") == [(10, "2"), (-2, "5")]


def test_a_player_is_told_nothing_hidden(game):
    game("character add A --player Anne\ncharacter add X --npc\nkarma gamble A 1d6 --dice 4")
    assert [amount for amount, _ in terms(game, "A karma")] == [60, 4]
    assert terms(game, "A karma --as Anne") == [(60, "2")]
    game("fight start --side a=A --side x=X --order X,A")
    game.refuses("why X hp --as Anne", "character.secret-sheet")


def test_a_skill_comes_before_the_weapon_of_its_name(game):
    game("character add A --item sword")
    fields = [game(f"why A {text}")["field"] for text in ("épée", "épée pv", "sword.hit", "load")]
    assert fields == ["skills.sword", "items.sword.hp", "items.sword.hit", "figures.load"]
    game.refuses("why A krama", "sheet.near-field", near="karma")
    game.refuses("why A zzz", "sheet.unknown-field", known={"hp"})
