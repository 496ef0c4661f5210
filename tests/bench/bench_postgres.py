"""Campaigns on a PostgreSQL server, beside eventsourcing's own recorder on the same server."""

import multiprocessing
import sys
import time
from functools import partial
from uuid import uuid4

from campaigns import build
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from timing import FLOOR, at_most, one_shot, process, quickest, ratio

from edad.ledger.campaign import Campaign
from edad.ledger.dice.commands import RollDice
from store.cluster import PASSWORD, Cluster

GMS = 8
ROLLS = 200
ROUNDS = 15
LONG_ROUNDS = 3
ROLL = RollDice(expression="1d20+3", by="Brann")
# A table each, as the stock recorder locks the one that it writes to. The first is its default.
_STOCK_TABLES = ["stored_events", *(f"stored_events_{n}" for n in range(1, GMS))]
# The import floor, and then one event through the stock recorder.
_STOCK_ONE_SHOT = f"""{FLOOR[-1]}
import sys, uuid
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
with PostgresDatastore(*sys.argv[1:]) as datastore:
    event = StoredEvent(uuid.uuid4(), 1, "rolled", b"{{}}")
    PostgresApplicationRecorder(datastore).insert_events([event])
"""


def _on_server(cluster, source):
    url = cluster.url()
    one_shot(source, "fork", url)
    one_shot(url, "status")
    return url


def _our_rolls(url, ready):
    with Campaign.open(url) as campaign:
        campaign.state()
        ready.wait()
        for _ in range(ROLLS):
            campaign.send(ROLL)
        ready.wait()


def _stock_rolls(login, table, bodies, ready):
    with PostgresDatastore(*login, connect_timeout=60) as datastore:
        recorder = PostgresApplicationRecorder(datastore, events_table_name=table)
        # Connects before the clock starts.
        recorder.max_notification_id()
        id = uuid4()
        ready.wait()
        for roll in range(ROLLS):
            numbered = enumerate(bodies, roll * len(bodies))
            recorder.insert_events([StoredEvent(id, n, "rolled", body) for n, body in numbered])
        ready.wait()


def _or_abort(work, ready):
    """A process that fails must not leave the others waiting."""
    try:
        work(ready)
    except BaseException:
        ready.abort()
        raise


def _at_once(works):
    """From when all are connected until the last has finished."""
    spawning = multiprocessing.get_context("spawn")
    ready = spawning.Barrier(len(works) + 1)
    processes = [spawning.Process(target=_or_abort, args=(work, ready)) for work in works]
    for each in processes:
        each.start()
    ready.wait()
    start = time.perf_counter()
    ready.wait()
    took = time.perf_counter() - start
    for each in processes:
        each.join()
    return took


def _entries(url):
    with Campaign.open(url) as campaign:
        return len({record.entry for record in campaign.stream.forward()})


def _eight_gms(cluster, login, source):
    urls = [_on_server(cluster, source) for _ in range(GMS)]
    with Campaign.open(urls[0]) as campaign:
        bodies = [record.stored.encode() for record in campaign.send(ROLL).records]
    before = sum(map(_entries, urls))
    stock, ours = quickest(
        LONG_ROUNDS,
        partial(_at_once, [partial(_stock_rolls, login, table, bodies) for table in _STOCK_TABLES]),
        partial(_at_once, [partial(_our_rolls, url) for url in urls]),
    )
    what = f"{GMS} GMs rolling at once, each on a campaign ({ours / ROLLS * 1000:.0f} ms a roll)"
    yield f"{what} ÷ the stock recorder", ours / stock, None, True
    wrong = before + LONG_ROUNDS * GMS * ROLLS - sum(map(_entries, urls))
    yield "rolls of theirs that were lost or repeated", abs(wrong), "0", not wrong


def measure(folder, quick):
    size = 20_000 if quick else 100_000
    short, long = (build(folder / f"{events}.edad", events) for events in (1000, size))
    with Cluster() as cluster:
        # A club's server syncs its disk, which the tests' does not.
        cluster.sql("ALTER SYSTEM SET fsync = on")
        cluster.sql("SELECT pg_reload_conf()")
        login = ("jeux", "127.0.0.1", str(cluster.port), "club", PASSWORD)
        with PostgresDatastore(*login) as datastore:
            for table in _STOCK_TABLES:
                PostgresApplicationRecorder(datastore, events_table_name=table).create_table()
        stock = partial(process, [sys.executable, "-c", _STOCK_ONE_SHOT, *login])
        on_short, on_long = (
            partial(one_shot, _on_server(cluster, source), "roll", "1d20+3")
            for source in (short, long)
        )
        what = "`roll` on PostgreSQL"
        yield at_most(f"{what} ÷ a stock one-shot append", ratio(on_short, stock, ROUNDS), 1.4)
        yield at_most(f"{what}, {size:,} events ÷ 1,000", ratio(on_long, on_short, ROUNDS), 1.1)
        yield from _eight_gms(cluster, login, short)
