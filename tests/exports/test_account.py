from pathlib import Path

import pytest

from edad.projections.exports.formats import FORMATS

READABLE = ("md", "html", "bbcode", "discord")


@pytest.fixture
def evening(game):
    game("""
        character add A --player Anne str=14 con=18 --item sword
        character add B --player Boris
        character add X --npc con=3
        session start Le gué --absent B --date 2026-01-31
        note the river runs high
        fight start Embuscade --side us=A --side them=X --order A,X
        fight act A attack X --dice 15,4
        fight next
        fight end
        karma bonus A held the ford
        give A gold 12
        session end
    """)
    return game


def export(game, options=""):
    return game(f"export {options}")["text"]


@pytest.mark.parametrize("format", READABLE)
def test_the_summary_on_top_tells_who_was_there_the_fights_karma_and_loot(evening, format):
    text = export(evening, f"--session 1 --as table --format {format}")
    top = text.partition("the river runs high")[0]
    for fact in (
        "2026-01-31",
        "A (Anne)",
        "Absent: B",
        "Embuscade",
        "Down: X",
        "60 → 61",
        "A: 12 gold",
    ):
        assert fact in top


def test_the_summary_leaves_out_what_was_undone_later_and_the_account_says_so(evening):
    gift = evening("log --kind loot")["entries"][0]["entry"]
    undo = evening(f"undo {gift}")["entry"]
    evening("note they crossed --session 1")
    top, _, rest = export(evening, "--session 1").partition("What happened")
    assert "gold" not in top
    assert f"~~A gets 12 gold.~~ *(undone in {undo})*" in rest
    assert "they crossed" in rest.partition("Added later")[2]


def test_a_brief_account_keeps_the_story_and_drops_the_blows(evening):
    assert "attacks" in export(evening)
    brief = export(evening, "--brief")
    assert "attacks" not in brief
    assert all(text in brief for text in ("the river runs high", "Them: X.", "held the ford"))


@pytest.mark.parametrize("format", FORMATS)
def test_secrets_come_with_a_warning_and_never_reach_the_table(evening, format):
    evening("note the ferryman lies --secret")
    own, public = (evening(f"export --format {format} --as {who}") for who in ("gm", "table"))
    assert "ferryman" in own["text"]
    assert own["warnings"]
    assert ("For the GM only" in own["text"]) == (format in READABLE)
    assert "ferryman" not in public["text"]
    assert not public["warnings"]


def test_an_export_with_no_warning_holds_no_secret_from_an_earlier_session(evening):
    gamble = evening("karma gamble A 1d4 --dice 4")["entry"]
    evening("session start\nkarma bonus A again\nsession end")
    found = evening("export --session 2")
    assert not found["warnings"]
    assert found["text"] == export(evening, "--session 2 --as table")
    assert gamble not in found["text"]


@pytest.mark.parametrize("format", FORMATS)
def test_the_name_of_the_file_gives_the_format(evening, format):
    name = f"log{FORMATS[format].suffix.upper()}"
    assert evening(f"export -o {name}")["format"] == format.removesuffix("-fr")


def test_no_file_is_overwritten_unasked_and_no_campaign_ever(evening):
    Path("log.md").write_text("mine")
    evening.refuses("export -o log.md", "file.exists")
    assert Path("log.md").read_text() == "mine"
    evening("export -o log.md --overwrite\nbackup copy.bak")
    assert "Embuscade" in Path("log.md").read_text("utf-8")
    for campaign in (evening.location, "copy.bak", "new.edad"):
        evening.refuses(f"export -o {campaign} --overwrite", "file.is-campaign")


def test_markdown_escapes_a_number_only_where_it_would_open_a_list(game):
    game("session start --date 2026-01-10\nnote 1. la porte")
    text = game("export")["text"]
    assert "  - 2026-01-10" in text and "1\\. la porte" in text


def test_bbcode_has_only_phpbbs_tags_and_no_smiley(game):
    game("roll 2d8 --dice 3,8\nnote well :) played ;-)\nundo")
    text = export(game, "--format bbcode")
    assert not any(sign in text for sign in ("[s]", "8)", ":)", ";-)"))
    assert "(3, 8)" in text.replace("\N{WORD JOINER}", "")
