"""Each format is read back by a parser that is not ours, where there is one."""

import csv
import io
import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from edad.ledger.characters.commands import AddCharacter
from edad.ledger.characters.sheet_commands import Give
from edad.ledger.dice.commands import RollDice
from edad.ledger.story.commands import StartAdventure, WriteNote
from edad.projections.plain import printable
from support import scratch_game

PIECES = (
    *("<script>alert(1)</script>", "<img src=x>", "[/b]", "[url=x]y[/url]", "![a](b)", "|", "=1+1"),
    *("@SUM(A1)", "-2", "+", "\x1b[2J", "\u202e", "**", "~~", "`", "&amp;", "#", " #", "1.", ">"),
    *("\n", "\n\n", "\r", "\t", "    ", "---", "\\", '"', ";", ",", "{{ 7*7 }}", "é", "\u2028"),
)
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(str.strip)


def exports(text):
    with scratch_game() as game:
        name = re.sub(r'[,="\\@\x00-\x1f]', "", text).strip()[:70] + "x"
        for command in (
            AddCharacter(name=name, player=name),
            StartAdventure(name=text[:80]),
            WriteNote(text=text),
            RollDice(expression="1d6", by="party", text=text),
            Give(who="party", thing=text[:80], amount=1),
        ):
            game.campaign.send(command)
        game("undo 4")
        formats = ("md", "html", "bbcode", "csv", "csv-fr")
        return {format: game(f"export --format {format}")["text"] for format in formats}


def words(text):
    return "".join(text.split())


@settings(max_examples=15)
@given(hostile)
@example("=1+1")
@example("<script>alert(1)</script>[/b]|\x1b[2J")
def test_what_users_typed_stays_text_in_every_format(text):
    found, shown = exports(text), words(printable(text.strip()))
    assert not any(sign in export for export in found.values() for sign in "\x1b\r\u202e")

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(found["md"])
    tree = html.fromstring(markdown)
    ours = {"div", "h1", "h2", "h3", "ul", "li", "strong", "em", "s", "br"}
    assert {node.tag for node in tree.iter()} <= ours
    assert words("".join(node.text_content() for node in tree.iter("s"))) == shown

    page = html.fromstring(found["html"])
    assert not page.xpath("//script | //img")
    assert words(page.xpath("//*[@id='e4']//p")[0].text_content()) == shown

    assert not re.search(
        r"[\[\]]", re.sub(r"\[/?(b|i|u|color(=#888888)?|list|\*)\]", "", found["bbcode"])
    )
    assert found["bbcode"].count("[b]") == found["bbcode"].count("[/b]")

    for format, delimiter in (("csv", ","), ("csv-fr", ";")):
        rows = list(csv.reader(io.StringIO(found[format], newline=""), delimiter=delimiter))
        assert [len(row) for row in rows] == [11] * 8
        assert not any(cell.strip().startswith(tuple("=+-@")) for row in rows for cell in row)
        assert words(rows[4][9]).removeprefix("'") == shown
