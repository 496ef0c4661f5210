"""The manual's examples run, and its reference is the product's own help."""

import re
from pathlib import Path

import pytest

from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import layout
from edad.cli.language.reference import reference
from edad.cli.language.words import split_words

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))


@pytest.mark.parametrize(
    "page", ["first-session.md", "demarrage.md", "mistakes.md", "preparing.md"]
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_walk_through_runs_as_it_is_written(page, language):
    context = Context(language)
    for line in blocks(f"docs/reference/{page}", "sh").splitlines():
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
