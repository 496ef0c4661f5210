from pathlib import Path

import pytest

OWN = """
[skills."équitation"]
attribute = "Dextérité"
neighbours = ["dressage"]

[skills.whip]
martial = true

[feats.cavalier]
price = 3
ranks = { equitation = 2 }
needs = ["Port d'armure"]
bonus = { "équitation" = 2, hp = 1 }
text = "Se bat en selle."

[items."rapière"]
like = "épée"
critical = 18
multiplier = 3

[items.fouet]
kind = "weapon"
size = "light"
skill = "whip"
"""


def record(game, text):
    Path("maison.toml").write_text(text, "utf-8")
    game("catalogue maison.toml")
    Path("maison.toml").unlink()


def test_accented_keys_and_a_word_processor_s_quotes_are_understood(game):
    record(game, "[items.rapière]\nlike\u00a0= “épée”")
    assert "rapière" in game.text("catalogue --kind items")


def test_the_catalogue_lists_every_skill_feat_and_item_in_both_languages(game):
    listed = game("catalogue")
    assert [len(listed[section]) for section in ("skills", "feats", "items")] == [22, 27, 23]
    assert listed["items"]["plate"]["guard"] == 15
    assert "Dur à cuire" in game.text("catalogue --kind dons --lang fr")
    assert list(game("catalogue --kind items")) == ["items"]


def test_a_gms_own_skills_feats_and_items_work_without_the_file(game):
    record(game, OWN)
    game.reopen()
    game("character add A --player Anne dex=12 taming=3 --item rapiere\ncharacter add B con=50")
    assert game("sheet A")["skills"]["équitation"] == 3.5
    refusal = game.refused("buy A feat cavalier")
    assert "Armour training" in refusal
    assert "2 ranks of équitation" in refusal
    game("buy A skill equit 2\nbuy A feat armour-training\nbuy A feat cavalier")
    sheet = game("sheet A --as Anne")
    assert (sheet["skills"]["équitation"], sheet["max_hp"], sheet["karma"]) == (6, 11, 50)
    assert "Se bat en selle." in game.text("sheet A")
    game("buy B skill whip 5\nbuy B feat weapon-handling:whip\nequip B fouet")
    assert game("sheet B")["items"]["fouet"]["hit"] == 7
    game("fight start --side a=A --side b=B --order A,B\nfight act A attack B --dice 18,4")
    assert game("fight next")["fighters"]["B"]["hp"] == 38
    assert game("audit")["ok"]


def test_a_house_number_changes_from_now_on(duel):
    fight = duel("", "--item plate")
    before = fight.turn("attack B --dice 15,3")["entry"]
    record(fight.game, '[items.plaques]\nguard = 14\n[items.bare-hands]\ndamage = "1d8"')
    assert fight.damage("--dice 15,8") == 8
    assert fight.game(f"sheet B --at {before}")["items"]["plate"]["guard"] == 15
    assert fight.game("catalogue")["items"]["plate"]["changed"]
    assert "catalogue changed" in fight.game.text("why B plate guard")


def test_a_catalogue_is_undone_only_while_nothing_uses_it(game):
    record(game, OWN)
    game("character add A --item fouet")
    assert "fouet" in game.refused("undo 2")
    assert "fouet" not in game("undo\nundo 2\ncatalogue")["items"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[items", "not valid TOML"),
        ("", "adds nothing"),
        ("[items.plate]\nguard = 15", "adds nothing"),
        ("[spells.x]", "Unknown key"),
        ("items = 3", "table"),
        ("[items]\nx = 3", "table"),
        ("[items.x]\nload = 1", "like / kind is missing"),
        ('[items.x]\nkind = "weapon"', "skill is missing"),
        ('[items.x]\nlike = "sword"\ndamage = "beaucoup"', "[items.x]"),
        ('[items.x]\nlike = "sword"\nload = 1.5', "whole number"),
        ('[items.x]\nlike = "sword"\ncritical = 21', "at most 20"),
        ('[items.x]\nlike = "sword"\ncolour = "red"', "Unknown key"),
        ('[items.sword]\nkind = "armour"', "cannot change"),
        ('[items.x-2]\nkind = "object"', "Choose another"),
        ('[skills.force]\nattribute = "str"', "Choose another"),
        ("[skills.x]\ncap = 3", "attribute is missing"),
        ('[skills.x]\nattribute = "dex"\nneighbours = [3]', "text"),
        ('[feats.x]\nneeds = ["nothing"]', "Unknown feat"),
        ("[feats.x]\nranks = { weapon = 5 }", "Unknown skill"),
        ("[feats.x]\nbonus = { luck = 1 }", "luck"),
        ("[feats.cleave]\nper_weapon = true", "cannot change"),
        ('[skills.ok]\nattribute = "dex"\n[feats.x]\nprice = true', "whole number"),
    ],
)
def test_a_faulty_file_is_refused_whole(game, text, cause):
    Path("maison.toml").write_text(text, "utf-8")
    assert cause in game.refused("catalogue maison.toml")
    assert len(game("catalogue")["skills"]) == 22


def test_a_script_cannot_name_a_catalogue_and_other_systems_have_none(game, new_game):
    Path("maison.toml").write_text(OWN, "utf-8")
    Path("script.txt").write_text("catalogue maison.toml", "utf-8")
    assert "file" in game.refused("run script.txt")
    assert "no catalogue" in new_game("classic").refused("catalogue maison.toml")


def test_the_examples_in_the_manual_and_in_the_help_are_accepted(new_game):
    manual = (Path(__file__).parents[3] / "docs/systems/edad.md").read_text("utf-8")
    examples = [manual.split("```toml")[1].split("```")[0]]
    for language in ("en", "fr"):
        help = new_game().text(f"help catalogue --lang {language}")
        examples.append(help[help.index("[skills") :].split("\n\n")[0])
    for example in examples:
        record(game := new_game(), example)
        assert len(game("catalogue")["feats"]) == 28
