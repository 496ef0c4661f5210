"""What lasts from one command to the next: the campaign, the language, and who is typing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from edad.cli.files.names import SUFFIX, file_name
from edad.cli.language.finding import (
    advice,
    copies_of,
    only_campaign_here,
    with_suffix,
    written_in_backup,
)
from edad.cli.language.output import Output, Styled
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.faces import Chance
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.store.stream import Watcher, unwatched


@dataclass(eq=False, repr=False)
class Context:
    language: str
    location: str | None = None
    chance: Chance = field(default_factory=Chance)
    sender: Audience = GM
    # In a script or a web console, a command may name no file and start no program.
    confined: bool = False
    # Whether an answer says what can be done next, which a board on the screen does for it.
    hints: bool = True
    # A program means what it sends, where a person is stopped at a likely slip.
    by_program: bool = False
    # Run once the entries are committed, such as a backup. Each returns warnings and lines.
    once_stored: list[Callable[[], list[Message | Styled]]] = field(default_factory=list)
    opened: Campaign | None = None
    # Shows that a long campaign is being read.
    watcher: Watcher = unwatched
    # Shows an output, in a language and as JSON or not, while its command goes on running.
    announce: Callable[[Output, str, bool], None] = lambda output, language, as_json: None
    # Puts a question and gives the answer. Only a terminal can.
    ask: Callable[[str], str] | None = None

    @property
    def place(self) -> str | Path:
        """Where the campaign is, whether or not it can be opened."""
        return with_suffix(self.location) if self.location else only_campaign_here()

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = Campaign.open(place := self.place)
            self.opened.stream.watcher = self.watcher
            if self.sender == GM and not is_address(str(place)):
                copies = copies_of(Path(place), certain=True)
                self.once_stored.append(lambda: [advice(Path(place), copy) for copy in copies])
        return self.opened

    def create(self, name: str) -> Campaign:
        """Prepares a new campaign, which exists once its first entry is stored."""
        if self.opened is None:
            self.opened = Campaign.new(self.location or file_name(name) + SUFFIX)
        return self.opened

    def finish(self, output: Output) -> None:
        waiting, self.once_stored = self.once_stored, []
        for said in (said for work in waiting for said in work()):
            if isinstance(said, Styled):
                output.lines = [*output.lines, said]
            else:
                output.warnings.append(said)
        if output.recorded and self.opened and self.sender == GM:
            output.warnings += written_in_backup(self.opened.database)

    def close(self) -> None:
        if self.opened is not None:
            self.opened.close()
            self.opened = None
