"""A PostgreSQL server of the tests' own, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from urllib.parse import quote

from needs import lacking

PASSWORD = "s3same@ouvre/toi?"


def _programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (installed and installed[-1])
    if not found:
        lacking("PostgreSQL's initdb is not installed, so campaigns cannot be tried on a server")
    return Path(found).resolve().parent


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Cluster:
    """The role `club` owns the database `jeux`, and is no superuser."""

    def __init__(self):
        self._programs = _programs()
        self._names = count(1)
        self.port = _free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="edad-pg-"))
        # The server refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        self._run("initdb", "--no-sync", "--username=postgres", "--encoding=UTF8", "--no-locale")
        data = self.folder / "data"
        (data / "pg_hba.conf").write_text(
            "local all postgres trust\n"
            "local all all scram-sha-256\n"
            "host all all 127.0.0.1/32 scram-sha-256\n"
        )
        # The tests stop the server, never the machine, so its disk need not be synced.
        (data / "postgresql.auto.conf").write_text(
            f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nfsync = off\n"
            f"unix_socket_directories = '{self.folder}'\nshared_buffers = 16MB\n"
        )
        self.start()
        self.sql(f"CREATE ROLE club LOGIN PASSWORD '{PASSWORD}'", database="postgres")
        self.sql("CREATE DATABASE jeux OWNER club", database="postgres")
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}")

    def stop(self):
        """As in a crash: no client is warned, and the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, campaign=None, *, user="club", password=PASSWORD):
        name = f"essai-{next(self._names)}" if campaign is None else campaign
        place = f"{user}:{quote(password, safe='')}@127.0.0.1:{self.port}"
        return f"postgresql://{place}/jeux?campaign={quote(name)}"

    def sql(self, statement, database="jeux"):
        import psycopg

        where = {"host": str(self.folder), "port": self.port, "dbname": database}
        with psycopg.connect(**where, user="postgres", autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, f"--pgdata={self.folder / 'data'}", *arguments],
            user=self._user,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
