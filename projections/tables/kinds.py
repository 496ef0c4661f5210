"""Under which of `log --kind`'s names each event comes."""

from functools import cache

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
