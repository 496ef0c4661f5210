"""An account as one HTML page."""

from collections.abc import Iterator

from edad.projections.exports.account import Account
from edad.projections.story.chapters import Chapter, Kind, chapters_within
from edad.projections.story.log import LogEntry

# The first that fits decides how an entry looks.
_LOOKS = ("correction", "note", "story", "fight", "roll", "karma", "providence", "loot")
_SHEETS = ("character.added", "character.bought")
_OUTCOMES = {"told.roll.success": "success", "told.roll.failure": "failure"}


def _look(entry: LogEntry) -> str:
    if entry.is_of("reroll"):
        return "roll"
    if any(record.kind.startswith(_SHEETS) for record in entry.records):
        return "aside"
    return next((kind for kind in _LOOKS if entry.is_of(kind)), "aside")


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
        outcome=lambda sentence: _OUTCOMES.get(getattr(sentence, "key", "")),
    )
