"""The entries of one line share its request id, so that a bare `undo` takes them all back."""

from itertools import takewhile

from edad.cli.language.dispatch import HELP_FLAGS
from edad.cli.language.registry import first_word, specs_of
from edad.cli.language.shorthand.details import classify_words
from edad.ledger.campaign import Campaign
from edad.ledger.entries.history import History

_PART = "/same-line/"


def request_of(line: str, index: int) -> str:
    """The request id of a line's entry."""
    return f"{line}{_PART}{index}" if index else line


def last_line(campaign: Campaign) -> list[str]:
    """The entries that stand of the latest line, latest first."""
    entries = (entry for entry in History(campaign.stream).standing() if not entry.is_undo)
    if (latest := next(entries, None)) is None:
        return []
    line, is_part, _ = latest.header.request.partition(_PART)
    earlier = takewhile(lambda e: e.header.request.partition(_PART)[0] == line, entries)
    return [latest.id, *(entry.id for entry in (earlier if is_part else ()))]


def is_bare_undo(words: list[str]) -> bool:
    if first_word(words[0]) != "undo":
        return False
    plain, keys, options = classify_words(specs_of("undo")["undo"], words[1:])
    return not (plain or keys or {"--", *HELP_FLAGS} & set(options))
