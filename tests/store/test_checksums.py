"""The checksums of the read tables: sound tables pass, and all that a query reads is checked."""

import sqlite3
from contextlib import closing

from sqlalchemy import StaticPool, create_engine

from edad.projections.tables.checksums import check, columns_read
from edad.projections.tables.engines import engine_for
from edad.projections.tables.schema import EVENT_TABLES, metadata
from edad.projections.tables.store import ReadTables
from support import Game

READINGS = (
    *("status", "stats", "recall A", "why A karma", "why A hp", "log --kind roll"),
    *("log --grep water", "karma review --all", "karma standings", "karma statement A"),
    "export --recap",
    "export",
)


def test_tables_that_caught_up_in_steps_agree_with_their_checksums(place):
    with closing(Game(place)) as game:
        game("character add Zoé --player Anne\nroll 3d6 --by Zoé\nstats")
        game("karma reroll Zoé\nnote a|b --on Zoé\nstats\nkarma bonus Zoé brave\nundo\nstats")
        with engine_for(game.campaign.database).connect() as connection:
            for table in EVENT_TABLES:
                check(connection, {*table.c})
        assert game("stats")["rolls"] == 2


def test_each_column_that_sqlite_reads_for_a_query_is_checked(game, monkeypatch):
    game("""
        character add A --player Anne
        adventure start Tower
        session start
        note fears water --on A
        give A gold 3
        test A perception --dc 12
        karma reroll A
        karma bonus A brave
        session end
        adventure end --reason won
        karma adjust A 1 late --about 4
    """)
    queries, rows = [], ReadTables.rows
    monkeypatch.setattr(ReadTables, "rows", lambda self, q: queries.append(q) or rows(self, q))
    for line in (*READINGS, *(f"{line} --as Anne" for line in READINGS)):
        game(line)
    engine = create_engine("sqlite://", poolclass=StaticPool)
    metadata.create_all(engine)
    read = set()

    def note(action, table, column, *_):
        read.update([f"{table}.{column}"] if action == sqlite3.SQLITE_READ and column else [])
        return sqlite3.SQLITE_OK

    with engine.connect() as connection:
        for query in queries:
            # Setting it has SQLite prepare each statement afresh.
            connection.connection.set_authorizer(note)
            read.clear()
            connection.execute(query)
            assert read and read <= set(map(str, columns_read(query))), query
    assert len(queries) > 100
