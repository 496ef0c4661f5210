"""A campaign to check or to save, which may be too damaged to open."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from edad.ledger.campaign import Campaign
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.location import open_database
from edad.ledger.store.rows import Row, row_of, stored_rows
from edad.ledger.store.sqlite import is_database

# The refusals of a campaign that is there, and is no newer than this program.
_DAMAGE = ("store.damaged", "store.corrupt", "store.not-a-campaign")


@dataclass
class AuditTarget:
    """It has either an open `campaign`, or the `refusal` that opening it met."""

    source: Database | Path
    campaign: Campaign | None = None
    refusal: Message | None = None

    @property
    def events(self) -> int:
        return self.campaign.stream.head if self.campaign else 0

    def rows(self, after: int) -> Iterator[Row]:
        if self.campaign is None:
            return stored_rows(self.source, after)
        stream = self.campaign.stream
        stored = stored_rows(self.source, after, stream.stored)
        pending = [row_of(record) for record in stream.pending if record.position > after]
        return chain(stored, pending) if pending else stored


@contextmanager
def even_if_damaged(
    opening: Callable[[], Campaign], location: Callable[[], str | Path]
) -> Iterator[AuditTarget]:
    try:
        campaign = opening()
    except Refusal as refusal:
        if refusal.message.key not in _DAMAGE:
            raise
        if is_address(place := str(location())):
            with closing(open_database(place)) as database:
                yield AuditTarget(database, refusal=refusal.message)
        elif Path(place).is_file() and is_database(Path(place)):
            yield AuditTarget(Path(place), refusal=refusal.message)
        else:
            raise
    else:
        yield AuditTarget(campaign.database, campaign)
