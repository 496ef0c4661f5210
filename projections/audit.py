"""Checks that the record is as it was written, and that what is derived from it agrees."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select

from edad.ledger.campaign import Campaign
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.projections.tables.rows import batches
from edad.projections.tables.store import read_tables


@dataclass(frozen=True)
class Problem:
    entry: str | None
    message: Message


@dataclass(frozen=True)
class Audit:
    entries: int
    problems: list[Problem]


def audit(campaign: Campaign, *, quick: bool = False) -> Audit:
    """Stops at the first break in the chains, as nothing after it can be trusted."""
    last: Record | None = None
    entries = 0
    try:
        for record in campaign.stream.forward():
            entries += last is None or record.entry != last.entry
            if Record.following(last, record.body).stored != record.stored:
                return Audit(entries, [Problem(record.entry, Message("audit.chain-broken"))])
            last = record
    except Refusal as refusal:
        return Audit(entries, [Problem(last.entry if last else None, refusal.message)])
    return Audit(entries, [] if quick else list(_check_tables(campaign)))


def _check_tables(campaign: Campaign) -> Iterator[Problem]:
    tables, after = read_tables(campaign), 0
    for last, expected in batches(campaign.stream, 0, campaign.stream.head):
        for table, rows in expected.items():
            within = select(table).where(table.c.position.between(after + 1, last.position))
            found = {tuple(row) for row in tables.rows(within)}
            wanted = {tuple(row[column.name] for column in table.c) for row in rows}
            if differing := found ^ wanted:
                entry = min(differing, key=lambda row: row[0])[1]
                yield Problem(entry, Message("audit.table-differs", table=table.name))
        after = last.position
