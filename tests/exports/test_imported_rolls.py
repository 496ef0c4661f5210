"""An import is one entry with many rolls, and a CSV export can be imported again."""

from pathlib import Path

import pytest

from edad.projections.exports.formats import FORMATS


@pytest.fixture
def imported(game):
    Path("rolls.csv").write_text(
        "character,what for,formula,faces,total,hidden\n"
        "A,climbing,1d20+1,7,8,no\nStranger,haggling,2d6,3 4,7,no\nA,spying,1d20,19,19,yes\n"
    )
    game("character add A --player Anne\nimport rolls rolls.csv\nnote after")
    return game


@pytest.mark.parametrize("format", FORMATS)
def test_each_imported_roll_is_exported_once_to_those_who_may_see_it(imported, format):
    for viewer, counts in (("gm", [1, 1, 1]), ("Anne", [1, 1, 0])):
        text = imported(f"export --format {format} --as {viewer}")["text"]
        assert [text.count(word) for word in ("climbing", "haggling", "spying")] == counts


def test_the_log_tells_them_and_its_filters_keep_those_that_match(imported):
    assert "haggling" in imported("log --kind roll")["entries"][0]["text"]
    for option in ("--grep climbing", "--character A"):
        told = imported.text(f"log {option}")
        assert "climbing" in told
        assert "haggling" not in told
    assert "climbing" not in imported("export --brief")["text"]


def test_they_are_judged_apart_until_the_import_is_undone(imported):
    imported("roll 1d20 --by A --dice 7")
    sources = imported("stats A --as table")["sources"]
    assert {name: dice["20"]["faces"] for name, dice in sources.items()} == {
        "typed": {"7": 1},
        "imported": {"7": 1},
    }
    assert imported("stats strang")["dice"] == {"6": {"3": 1, "4": 1}}
    assert imported("audit")["ok"]
    imported("undo 3")
    assert imported("stats")["rolls"] == 1
    assert "climbing" not in imported("export --format csv")["text"]


@pytest.mark.parametrize("options", ["--format csv", "--format csv-fr --lang fr"])
def test_a_csv_export_is_imported_with_the_same_rolls_and_the_same_secrets(new_game, options):
    first, second = new_game(), new_game()
    for game in (first, second):
        game("character add Éloïse --player Anne")
    first(f"""
        note no roll here: 1d20
        roll 4d6kh3-20 --by Éloïse --for =luck --dice 1,2,3,4
        test Éloïse agility --dc 10 --dice 12
        roll 1d8*1.5 --dice 5 --secret
        export {options} -o out.csv
    """)
    assert second("import rolls out.csv")["imported"] == 3
    for options in ("", "--as table", "Éloïse"):
        assert second(f"stats {options}")["dice"] == first(f"stats {options}")["dice"]
