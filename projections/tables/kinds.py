"""Under which of `log --kind`'s names each event comes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from operator import attrgetter

from edad.ledger.store.record import Record

# What `--kind` may name, and how the kinds of its events begin.
KINDS = {
    "roll": ("dice.rolled", "import.roll"),
    "note": ("story.note",),
    "karma": ("karma.",),
    "providence": ("providence.",),
    "affinity": ("affinity.",),
    "fight": ("fight.",),
    "character": tuple(
        f"character.{what}"
        for what in ("added", "re", "player", "granted", "bought", "item", "hp", "condition")
    ),
    "loot": ("character.goods",),
    "story": (
        "story.adventure",
        "story.session",
        "story.day",
        "story.thread",
        "story.campaign",
        "story.option",
    ),
    "reroll": ("entry.rerolled",),
    "correction": ("entry.undone", "entry.restated", "entry.amended"),
    "ruling": ("entry.ruling",),
    "import": ("import.",),
}


@cache
def log_kinds(kind: str) -> list[str]:
    return [name for name, beginnings in KINDS.items() if kind.startswith(beginnings)]


class EntryKinds:
    """Give it records, in order, some at a time."""

    def __init__(self) -> None:
        self._first: dict[str, int] = {}
        self._last: dict[str, int] = {}
        self._entries: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def take(self, records: list[Record]) -> None:
        positions = [*map(attrgetter("entry", "position"), records)]
        self._first = dict(reversed(positions)) | self._first
        self._last.update(positions)
        for audience, kind, entry in map(attrgetter("audience", "kind", "entry"), records):
            for name in log_kinds(kind):
                self._entries[audience, name].add(entry)

    def rows(self) -> Iterator[dict[str, str]]:
        for (audience, kind), entries in sorted(self._entries.items()):
            spans = sorted((self._first[entry], self._last[entry]) for entry in entries)
            listed = " ".join([f"{first}-{last}" for first, last in spans])
            yield {"audience": audience, "kind": kind, "spans": listed}


def read_spans(spans: str) -> Iterator[tuple[int, int]]:
    for span in spans.split():
        first, _, last = span.partition("-")
        yield int(first), int(last)
