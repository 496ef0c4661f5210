"""The manual's examples run, and its reference is the product's own help."""

import re
from pathlib import Path

import pytest

from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import layout
from edad.cli.language.reference import reference
from edad.cli.language.words import split_words
from edad.ledger.messages.catalogue import LANGUAGES, all_files

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if blocks(page, "sh")], ids=name)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_walk_through_runs_as_it_is_written(page, language):
    context = Context(language)
    for line in blocks(page, "sh").splitlines():
        output = prepare(context, split_words(line)).run()
        assert list(layout(output.lines, language)), line
        assert (output.status, output.warnings) == (0, []), line
        context.close()


def test_the_python_example_prints_what_its_comments_say(capsys):
    code = blocks("docs/python.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code)


def test_the_command_reference_is_up_to_date():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == "\n".join(reference()) + "\n", (
        "make docs"
    )


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_in_the_manual_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page)}
    files = {file.resolve() for file in (ROOT / "docs").rglob("*.*")}
    assert {file for file in files - linked if file.suffix in (".md", ".png")} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_cites_the_words_that_are_on_the_screen(language):
    known = {
        " ".join(texts[language].lower().split())
        for found in all_files().values()
        for texts in found.values()
    }
    pages = sorted((ROOT / "docs/guide" / language).glob("*.md"))
    cited = re.findall(r"\*\*(.+?)\*\*", "".join(page.read_text("utf-8") for page in pages), re.S)
    assert cited
    assert {" ".join(words.lower().split()) for words in cited} - known == set()
