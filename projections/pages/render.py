"""Fills a template. Every value is escaped, and a Message is put into the page's language."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.filters import make_attrgetter
from markupsafe import Markup

from edad.ledger.messages import Message, render
from edad.projections.alphabet import alphabetical
from edad.projections.narration.rolls import term_name
from edad.projections.plain import printable

TEMPLATES = Path(__file__).parent / "templates"
_BEFORE_MARK = re.compile(" (?=[:;!?»])|(?<=«) ")


@cache
def environment(language: str, *folders: Path) -> Environment:
    """In a template, `t("key", value=…)` is a text of the catalogue."""

    def shown(value: object) -> object:
        return value if isinstance(value, Markup) else printable(render(value, language))

    def prose(value: object) -> str:
        """French sets a space before some marks, and a line must not break there."""
        return _BEFORE_MARK.sub("\N{NO-BREAK SPACE}", render(value, language))

    templates = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(t=Message, language=language, term_name=term_name)
    templates.filters["prose"] = prose
    templates.filters["alphabetical"] = lambda things, name: alphabetical(
        things, language, make_attrgetter(templates, name)
    )
    return templates


def page(template: str, language: str, /, **values: object) -> Iterator[str]:
    """The page's lines, made as they are read, so that a long one is never held whole."""
    begun = ""
    for piece in environment(language).get_template(template).generate(**values):
        # Adding a Markup to a string would escape the string.
        *whole, begun = f"{begun}{piece}".split("\n")
        yield from whole
    yield begun
