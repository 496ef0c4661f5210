"""No text that a page can show cites an option, a key or a command."""

import re
from pathlib import Path
from string import Formatter

import pytest

from edad.cli.language.registry import all_specs
from edad.cli.web.plain_words import plainly
from edad.ledger.core.numbers import whole
from edad.ledger.core.offers import why_not
from edad.ledger.messages import LANGUAGES, Message, has, render, typed
from edad.ledger.messages.catalogue import all_files, template

ROOT = Path(__file__).parents[2]
# The code that answers a typed line. The web console shows its answers as they are.
OF_LINES = ("cli/language", "cli/terminal", "cli/web/commands", "cli/web/announcement.py")
ONLY_TYPED = re.compile(
    r"""(help|usage|typed|interview|play|webhook|merge\.(two-sessions|leave-out))(\.|$)
    | audit\.list\. | fight\.prompt\. | review\.remedy\.reason | \w+\.(hint$|example\.)
    # The remedies that `web.instead.entry.in-the-way` leaves out.
    | entry\.make-good
    # An address or a viewer that a program gave.
    | store\.(which-campaign|named-too-late) | input\.not-a-(viewer|sender) | web\.port-taken""",
    re.VERBOSE,
)


def blanks(text):
    return {name: style for _, name, style, _ in Formatter().parse(text) if name}


def keys_for_pages():
    quoted = {True: set(), False: set()}
    for layer in ("ledger", "projections", "cli"):
        for file in (f for kind in ("py", "html") for f in (ROOT / layer).rglob(f"*.{kind}")):
            of_lines = file.relative_to(ROOT).as_posix().startswith(OF_LINES)
            quoted[of_lines] |= {*re.findall(r'"([\w.-]+)"', file.read_text("utf-8"))}
    keys = {key for found in all_files().values() for key in found}
    keys -= quoted[True] - quoted[False]
    return sorted(k for k in keys if not (ONLY_TYPED.match(k) or k.startswith("web.instead.")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_of_the_catalogue_tells_a_page_what_to_type(language):
    names = {render(typed(spec.name), language) for spec in all_specs()}
    commands = "|".join(names | {render(typed("help"), language)})
    quoted, after_colon = rf'["«]\s?({commands})\b(?!,)', rf":\s({commands})\b(?!.*[.?!]$)"
    cited = re.compile(rf"(?<!\w)--\w|\w=|\bedad\s|EDAD_|Ctrl-|{quoted}|{after_colon}")
    keys, found = keys_for_pages(), {}
    assert len(keys) > 1500
    for key in keys:
        values = dict.fromkeys(blanks(template(key, language)), 2)
        if cited.search(said := plainly(Message(key, **values), language)):
            found[key] = said
    assert found == {}, "word each for a page, as web.instead.KEY"


def test_what_a_page_says_instead_needs_no_other_value():
    keys = (key for found in all_files().values() for key in found)
    for key in (key for key in keys if key.startswith("web.instead.")):
        assert has(usual := key.removeprefix("web.instead.")), key
        assert blanks(template(key, "en")).keys() <= blanks(template(usual, "en")).keys(), key


@pytest.mark.parametrize(("language", "name"), [("en", "difficulty"), ("fr", "difficulté")])
def test_an_option_in_a_blank_is_named_as_its_field_is(language, name):
    refusal = why_not(lambda: whole("x", "--dc"))
    for said in (refusal, Message("catalogue.faulty", place="here", cause=refusal)):
        assert name in plainly(said, language).lower()
        assert "--" not in plainly(said, language)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", ["page.for-gm", "whatif.invented-count"])
def test_a_page_that_the_live_pages_open_names_no_option(key, language):
    assert "--" not in template(key, language)
