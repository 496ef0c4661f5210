"""From where a campaign is said to be, to its database."""

from pathlib import Path

from edad.ledger.messages.passwords import is_address
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.paths import check_path
from edad.ledger.store.sqlite import SqliteFile


def open_database(location: str | Path, *, new: bool = False, read_only: bool = False) -> Database:
    """With `new`, nothing may be there yet, and nothing is made until the first append."""
    if not is_address(str(location)):
        check_path(location)
        return SqliteFile(Path(location), new=new, read_only=read_only)
    try:
        from edad.ledger.store.postgres import PostgresSchema
    except ImportError:
        from edad.ledger.extras import remedy

        raise Refusal("store.no-driver", remedy=remedy("postgres")) from None
    return PostgresSchema(str(location), new=new, read_only=read_only)
