"""The karma standings as one page."""

from collections.abc import Iterator

from edad.projections.karma.standings import standings
from edad.projections.pages.charts import TINTS, percent
from edad.projections.pages.masthead import masthead
from edad.projections.pages.render import page
from edad.projections.view import View


def standings_page(view: View, language: str) -> Iterator[str]:
    party = (character for character in view.state.on_stage() if character.role == "pc")
    return page(
        "standings.html",
        language,
        masthead=masthead(view),
        standings=standings(view),
        tints={character.id: f"tint-{index % TINTS}" for index, character in enumerate(party)},
        percent=percent,
    )
