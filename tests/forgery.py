"""Edits a campaign's file behind the ledger's back, as a tool or a failing disk could."""

import json
import sqlite3
from contextlib import closing, contextmanager

from edad.ledger.store.record import Record


@contextmanager
def unguarded(game):
    game.reopen()
    with closing(sqlite3.connect(game.location)) as file, file:
        triggers = file.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in triggers.fetchall():
            file.execute(f"DROP TRIGGER {name}")
        yield file


@contextmanager
def rows_of(game, *, rehash=False):
    """The stored rows, as a list to change. They are written back with no gap."""
    with unguarded(game) as file:
        query = "SELECT topic, state FROM stored_events ORDER BY originator_version"
        rows = [[topic, state.decode()] for topic, state in file.execute(query)]
        yield rows
        last = None
        file.execute("DELETE FROM stored_events")
        for position, (topic, state) in enumerate(rows, 1):
            if rehash:
                state = (last := Record.following(last, state[130:])).stored
            file.execute(
                "INSERT INTO stored_events VALUES ('campaign', ?, ?, ?)",
                (position, topic, state.encode()),
            )


def span(rows, entry):
    found = [i for i, (_, state) in enumerate(rows) if json.loads(state[130:])["entry"] == entry]
    return slice(found[0], found[-1] + 1)


def reword(game, old, new, *, rehash=False):
    with rows_of(game, rehash=rehash) as rows:
        assert any(old in state[130:] for _, state in rows)
        for row in rows:
            row[1] = row[1][:130] + row[1][130:].replace(old, new)


def played(game):
    """Plays entries 2 to 8, with a secret (4a) and a whisper (5-Anne-a). Gives the seal of 7."""
    seal = game("""
        character add A --player Anne
        session start
        roll 1d20 --by A --dice 17
        note the ferryman lies --secret
        note the bridge is down
        note you know this ring --to Anne
        note night falls
        session end
    """)["seal"]
    game("note next week")
    return seal
