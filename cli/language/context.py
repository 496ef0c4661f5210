"""What lasts from one command to the next: the campaign, the language, and who is typing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.faces import Chance
from edad.ledger.core.model import Command
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Watcher, unwatched

SUFFIX = ".edad"
Send = Callable[[Command], Receipt]


@dataclass
class Context:
    language: str
    location: str | None = None
    chance: Chance = field(default_factory=Chance)
    sender: Audience = GM
    # In a script or a web console, a command may name no file and start no program.
    confined: bool = False
    # Work that waits until the entries are really stored. Each gives something to say.
    once_stored: list[Callable[[], list[Message]]] = field(default_factory=list)
    opened: Campaign | None = None
    # Shows that a long campaign is being read.
    watcher: Watcher = unwatched
    # Stands between a sender who is not the GM and the campaign, and sends what it allows.
    gate: Callable[[Command, Send], Receipt] | None = None

    @property
    def place(self) -> str | Path:
        """Where the campaign is, whether or not it can be opened."""
        if not self.location:
            return _only_campaign_here()
        # Windows hides the ending of a file's name.
        with suppress(OSError):
            if not Path(self.location).is_file() and Path(self.location + SUFFIX).is_file():
                return self.location + SUFFIX
        return self.location

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign.open(self.place)
            self.opened.stream.watcher = self.watcher
        return self.opened

    def create(self, name: str) -> Campaign:
        """Makes way for a new campaign, which exists once its first entry is stored."""
        if self.opened is None:
            self.opened = Campaign.new(self.location or file_name(name) + SUFFIX)
        return self.opened

    def finish(self) -> list[Message]:
        waiting, self.once_stored = self.once_stored, []
        return [message for work in waiting for message in work()]

    def close(self) -> None:
        if self.opened is not None:
            self.opened.close()
            self.opened = None


def file_name(name: str) -> str:
    """A name that is one file's on any operating system."""
    safe = "".join("-" if c in '<>:"/\\|?*' or c < " " else c for c in name.removesuffix(SUFFIX))
    return safe.strip(". ") or "campaign"


def _only_campaign_here() -> Path:
    found = sorted(path for path in Path().glob(f"*{SUFFIX}") if path.is_file())
    if not found:
        raise Refusal("store.none-here")
    if len(found) > 1:
        raise Refusal(
            "store.several-here", files=[path.name for path in found], first=found[0].name
        )
    return found[0]
