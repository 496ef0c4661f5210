from pathlib import Path

import pytest

from edad.ledger.messages import Message
from support import assert_says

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
    assert [len(listed[section]) for section in ("skills", "feats", "items")] == [22, 27, 27]
    assert listed["items"]["plate"]["guard"] == 15
    assert "Dur à cuire" in game.text("catalogue --kind dons --lang fr")
    assert list(game("catalogue --kind items")) == ["items"]


def test_a_gms_own_skills_feats_and_items_work_without_the_file(game):
    record(game, OWN)
    game.reopen()
    game("character add A --player Anne dex=12 taming=3 --item rapiere\ncharacter add B con=50")
    assert game("sheet A")["skills"]["équitation"] == 3.5
    refusal = game.refuses("buy A feat cavalier", "edad.lacks-ranks", ranks=2, skill="équitation")
    assert_says(refusal, "edad.lacks-feat", feat=Message("edad.feat.armour-training"))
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
    game.refuses("undo 2", "input.unknown", text="fouet")
    assert "fouet" not in game("undo\nundo 2\ncatalogue")["items"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[items", "catalogue.not-toml"),
        ("", "catalogue.nothing-new"),
        ("[items.plate]\nguard = 15", "catalogue.nothing-new"),
        ("[spells.x]", "input.unknown-key-near"),
        ("items = 3", "catalogue.dict"),
        ("[items]\nx = 3", "catalogue.dict"),
        ("[items.x]\nload = 1", Message("catalogue.missing", key="like / kind")),
        ('[items.x]\nkind = "weapon"', Message("catalogue.missing", key="skill")),
        (
            '[items.x]\nlike = "sword"\ndamage = "beaucoup"',
            Message("catalogue.faulty", place="[items.x]"),
        ),
        ('[items.x]\nlike = "sword"\ndamage = "1d6/0"', "dice.by-zero"),
        ('[items.x]\nlike = "sword"\nload = 1.5', "catalogue.int"),
        ('[items.x]\nlike = "sword"\ncritical = 21', Message("input.too-large", most=20)),
        ('[items.x]\nlike = "sword"\ncolour = "red"', "input.unknown-key"),
        ('[items.sword]\nkind = "armour"', "catalogue.fixed"),
        ('[items.x-2]\nkind = "object"', "catalogue.bad-name"),
        ('[skills.force]\nattribute = "str"', "catalogue.bad-name"),
        ("[skills.x]\ncap = 3", Message("catalogue.missing", key="attribute")),
        ('[skills.x]\nattribute = "dex"\nneighbours = [3]', "catalogue.str"),
        ('[feats.x]\nneeds = ["nothing"]', Message("input.unknown", what=Message("word.feat"))),
        ("[feats.x]\nranks = { weapon = 5 }", Message("input.unknown", what=Message("word.skill"))),
        ("[feats.x]\nbonus = { luck = 1 }", Message("input.unknown", text="luck")),
        ("[feats.cleave]\nper_weapon = true", "catalogue.fixed"),
        ('[skills.ok]\nattribute = "dex"\n[feats.x]\nprice = true', "catalogue.int"),
    ],
)
def test_a_faulty_file_is_refused_whole(game, text, cause):
    Path("maison.toml").write_text(text, "utf-8")
    game.refuses("catalogue maison.toml", cause)
    assert len(game("catalogue")["skills"]) == 22


def test_a_script_cannot_name_a_catalogue_and_other_systems_have_none(game, new_game):
    Path("maison.toml").write_text(OWN, "utf-8")
    Path("script.txt").write_text("catalogue maison.toml", "utf-8")
    game.refuses("run script.txt", "usage.no-files-here")
    new_game("classic").refuses("catalogue maison.toml", "catalogue.none")


def test_the_examples_in_the_manual_and_in_the_help_are_accepted(new_game):
    manual = (Path(__file__).parents[3] / "docs/rules/systems/edad.md").read_text("utf-8")
    examples = [manual.split("```toml")[1].split("```")[0]]
    for language in ("en", "fr"):
        help = new_game().text(f"help catalogue --lang {language}")
        examples.append(help[help.index("[skills") :].split("\n\n")[0])
    for example in examples:
        record(game := new_game(), example)
        assert len(game("catalogue")["feats"]) == 28
