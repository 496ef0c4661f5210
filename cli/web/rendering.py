"""The live pages' templates, and what each of them can call."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, Template

from edad.cli.web.labels import details_of, price_text
from edad.cli.web.plain_words import plainly
from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import render, word
from edad.projections.characters import wording
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title
from edad.projections.pages.render import environment
from edad.projections.pages.scenes import sentences_of

_TEMPLATES = Path(__file__).parent / "templates"


def role_of(viewer: Audience) -> str:
    return viewer if viewer in (GM, TABLE) else "player"


@cache
def _templates(language: str) -> Environment:
    templates = environment(language, _TEMPLATES)
    templates.auto_reload = False
    helpers = (aside, chapter_title, die_name, price_text, sentences_of, word)
    templates.globals.update({helper.__name__: helper for helper in helpers}, wording=wording)
    templates.globals["details_of"] = partial(details_of, language=language)
    templates.filters["plainly"] = partial(plainly, language=language)
    templates.filters["capital"] = lambda value: render(value, language, "^")
    return templates


@cache
def template(name: str, language: str) -> Template:
    return _templates(language).get_template(name)


def macros(name: str, language: str) -> Any:
    return template(name, language).module
