"""Work over a whole campaign, beside the plainest way of doing as much."""

import json
import shutil
from contextlib import closing
from functools import partial

from campaigns import build
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from timing import at_least, at_most, bare_scan, quickest, timed

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM
from edad.ledger.store.connections import connect
from edad.projections.tables.store import read_tables
from edad.projections.trust.audit import audit

APPENDS = 500


class Stock(Aggregate):
    """eventsourcing as it comes, doing next to nothing with each event."""

    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, body):
        self.count += 1


def _stock_application(path):
    return Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def _stock_replay(folder, source):
    """Stores the same bodies in one stock aggregate, and gives a function that times its replay."""
    path = folder / f"stock-{source.stem}.sqlite"
    if not path.exists():
        with _stock_application(path) as application, Campaign.open(source) as campaign:
            stock = Stock()
            for record in campaign.stream.forward():
                stock.happen(json.loads(record.body))
                if record.position % 10_000 == 0:
                    application.save(stock)
            application.save(stock)

    def replay():
        with _stock_application(path) as application:
            id = application.recorder.select_notifications(1, 1)[0].originator_id
            return timed(partial(application.repository.get, id))

    return replay


def _on(path, work, *, afresh=True):
    with Campaign.open(path) as campaign:
        if afresh:
            campaign.forget()
        return timed(partial(work, campaign))


def _rebuild(campaign):
    read_tables(campaign).rebuild()
    campaign.state(GM)


def _appends(path):
    """Durable appends of one entry each, hashed and chained as any other."""
    with Campaign.open(path) as campaign:
        stream = campaign.stream
        bodies = [record.body for record in stream.forward(stream.head - 2)]

        def append():
            for _ in range(APPENDS):
                for body in bodies:
                    stream.stage(body)
                stream.commit()

        return timed(append), bodies


def _append_rate(folder, source):
    ours, bare = folder / "appended.edad", folder / "appended.sqlite"
    shutil.copy(source, ours)
    bare.unlink(missing_ok=True)
    seconds, bodies = _appends(ours)
    with closing(connect(bare.as_uri())) as connection:
        connection.execute("CREATE TABLE rows (state BLOB)")

        def commit():
            for _ in range(APPENDS):
                connection.execute("BEGIN")
                connection.executemany("INSERT INTO rows VALUES (?)", [(b,) for b in bodies])
                connection.execute("COMMIT")

        return timed(commit) / seconds


def measure(folder, quick):
    size = 100_000 if quick else 1_000_000
    source = build(folder / f"{size}.edad", size)
    path = folder / f"working-{size}.edad"
    shutil.copy(source, path)
    scan, stock, fold, rebuild, check = quickest(
        5,
        partial(bare_scan, path),
        _stock_replay(folder, source),
        partial(_on, path, lambda campaign: campaign.state(GM)),
        partial(_on, path, _rebuild),
        partial(_on, path, partial(audit, quick=True), afresh=False),
    )
    yield at_least("stock `Aggregate` replay ÷ ours", stock / fold, 3)
    yield at_most("our replay ÷ a bare scan", fold / scan, 2)
    yield at_most("`rebuild` ÷ stock replay", rebuild / stock, 1)
    yield at_most("`audit --quick` ÷ a bare scan", check / scan, 1)
    rates = sorted(_append_rate(folder, build(folder / "1000.edad", 1000)) for _ in range(5))
    yield at_least("durable appends ÷ bare sqlite3 commits, in rate", rates[2], 0.5)
