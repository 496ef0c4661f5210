"""Processes to kill, and ways to look at what they left."""

import io
import multiprocessing
import os
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout

import pytest

from edad.cli.terminal.shell import run
from edad.ledger.campaign import Campaign
from edad.ledger.messages.passwords import is_address
from edad.ledger.store.location import open_database

# A fork has everything imported already. No campaign may be open in the parent when it is made.
forks = multiprocessing.get_context("fork" if hasattr(os, "fork") else None)


def shell(location, *words):
    """The whole command, in this process: its status, its output and its complaints."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run(["-c", str(location), "--lang", "en", *map(str, words)])
    return status, out.getvalue(), err.getvalue()


class Child:
    """Runs `work(tell)` in a fork. What it tells reaches the parent even if it is then killed."""

    def __init__(self, work):
        if not hasattr(os, "fork"):
            pytest.skip("Windows cannot fork")
        self._pipe, end = forks.Pipe(duplex=False)
        self.process = forks.Process(target=work, args=(end.send,), daemon=True)
        self.process.start()
        end.close()

    def hear(self):
        assert self._pipe.poll(60)
        return self._pipe.recv()

    def rest(self, *statuses):
        """Waits for its end, and gives all that it told."""
        told = []
        with closing(self._pipe):
            try:
                while True:
                    told.append(self.hear())
            except EOFError:
                self.process.join()
        assert self.process.exitcode in (statuses or (0,))
        return told


def stored(location):
    with Campaign.open(location) as campaign:
        return [record.stored for record in campaign.stream.forward()]


def notes(location):
    with Campaign.open(location) as campaign:
        records = campaign.stream.forward()
        return [r.event.text for r in records if r.type.startswith("story.note-written")]


def assert_sound(location):
    status, out, err = shell(location, "audit")
    assert status == 0, out + err


def sql(location, statement):
    """Goes round the ledger, as its owner could with the database's own client."""
    if is_address(str(location)):
        from edad.ledger.store.server import connect

        with closing(open_database(location)) as database, connect(database.address) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(location)) as connection, connection:
        return connection.execute(statement).fetchall()
