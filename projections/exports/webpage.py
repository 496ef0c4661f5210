"""An account as one HTML page."""

from collections.abc import Iterator

from edad.projections.exports.account import Account
from edad.projections.exports.entries import Told
from edad.projections.story.chapters import Chapter, Kind, chapters_within
from edad.projections.tables.kinds import log_kinds

# The first that fits decides how an entry looks.
_LOOKS = ("correction", "note", "story", "fight", "roll", "karma", "providence", "loot")
_SHEETS = ("character.added", "character.bought")
_OUTCOMES = {"told.roll.success": "success", "told.roll.failure": "failure"}


def _look(entry: Told) -> str:
    kinds = {name for kind in entry.kinds for name in log_kinds(kind)}
    if "reroll" in kinds:
        return "roll"
    if any(kind.startswith(_SHEETS) for kind in entry.kinds):
        return "aside"
    return next((kind for kind in _LOOKS if kind in kinds), "aside")


def _contents(account: Account) -> list[Chapter]:
    """The sessions or, within one, its fights."""
    kind: Kind = "fight" if account.chapter and account.chapter.kind == "session" else "session"
    if account.recap and kind == "fight":
        return []
    found = chapters_within(account.view, kind, account.after, account.upto)
    return [chapter for chapter in found if chapter.after >= account.after]


def webpage(account: Account, language: str) -> Iterator[str]:
    # The other formats have no need of Jinja.
    from edad.projections.pages.render import page

    return page(
        "log.html",
        language,
        account=account,
        contents=_contents(account),
        shape=lambda block: type(block).__name__,
        look=_look,
        outcome=_OUTCOMES.get,
    )
