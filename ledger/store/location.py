"""From where a campaign is said to be, to its database."""

from pathlib import Path

from edad.ledger.store.database import Database
from edad.ledger.store.sqlite import SqliteFile


def open_database(location: str | Path, *, new: bool = False) -> Database:
    """With `new`, nothing may be there yet, and nothing is made until the first append."""
    return SqliteFile(Path(location), new=new)
