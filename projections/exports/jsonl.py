"""The events themselves, one a line, with their bodies byte for byte."""

import json
from collections.abc import Iterator

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.version import FORMAT
from edad.projections.exports.account import Account


def json_lines(account: Account, language: str) -> Iterator[str]:
    """The first line gives the hashes that the chains start from. Only the GM gets the full one.

    The last line counts the events, so that a file cut short is known for what it is.
    """
    view = account.view
    start = view.hashes(account.after)
    heading = {"edad": FORMAT, "campaign": view.state.name, "viewer": view.viewer, "start": start}
    yield json.dumps(heading | {"secrets": view.viewer != TABLE}, ensure_ascii=False)
    count = 0
    for record in account.records():
        count += 1
        full = f'"full":"{record.full_hash}",' if view.viewer == GM else ""
        table = f'"table":"{record.table_hash}",' if record.audience == TABLE else ""
        body = record.to_json()
        # A body that had to be mended is given as it was hashed, too.
        stored = f'"stored":{json.dumps(record.body)},' if body != record.body else ""
        yield f'{{{full}{table}{stored}"body":{body}}}'
    yield json.dumps({"end": {"events": count}})
