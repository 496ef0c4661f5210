"""Chunks of shelved NPCs, kept beside the snapshots that cite them, under their digests.

A chunk has a small directory: the digest of its contents, then four bytes for each id and name.
Looking for someone reads the directories alone.
"""

import json
import zlib
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from edad.ledger.core.state.shelf import Chunk, Lost, Shelved
from edad.ledger.store.database import Database, Statement

_ASKED_AT_ONCE = 500


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]


def _mark(key: str) -> bytes:
    return zlib.crc32(key.encode(errors="replace")).to_bytes(4)


@lru_cache(maxsize=16)
def _unpack(contents: bytes) -> Chunk:
    return {id: Shelved(*parts) for id, parts in json.loads(zlib.decompress(contents)).items()}


class StoredChunks:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._directories: dict[str, bytes] = {}
        self._contents: dict[str, bytes] = {}
        self._unsaved: set[str] = set()

    def put(self, chunk: Chunk) -> str:
        contents = zlib.compress(json.dumps(chunk).encode())
        marks = (_mark(id) + _mark(shelved.folded_name) for id, shelved in chunk.items())
        directory = _digest(contents).encode() + b"".join(marks)
        digest = _digest(directory)
        self._directories[digest], self._contents[digest] = directory, contents
        self._unsaved.add(digest)
        return digest

    def get(self, digest: str) -> Chunk:
        if digest not in self._contents:
            self._load_directories([digest])
            rows = self._database.query("SELECT contents FROM shelved WHERE digest = ?", (digest,))
            contents = rows[0][0] if rows and isinstance(rows[0][0], bytes) else b""
            if not self._directories[digest].startswith(_digest(contents).encode()):
                raise Lost
            self._contents[digest] = contents
        return _unpack(self._contents[digest])

    def holding(self, digests: Sequence[str], key: str) -> list[str]:
        self._load_directories(digests)
        mark = _mark(key)
        return [digest for digest in digests if mark in self._directories[digest]]

    def cited_by(self, state: bytes) -> list[str]:
        """Those that have to be saved with a snapshot."""
        return sorted(digest for digest in self._unsaved if digest.encode() in state)

    def saving(self, digest: str) -> Statement:
        return (
            "INSERT INTO shelved VALUES (?, ?, ?) ON CONFLICT (digest) DO UPDATE"
            " SET directory = excluded.directory, contents = excluded.contents",
            (digest, self._directories[digest], self._contents[digest]),
        )

    def saved(self, digests: Sequence[str]) -> None:
        self._unsaved.difference_update(digests)

    def cleared(self) -> None:
        self._unsaved = set(self._contents)

    def _load_directories(self, digests: Sequence[str]) -> None:
        missing = [digest for digest in digests if digest not in self._directories]
        for start in range(0, len(missing), _ASKED_AT_ONCE):
            asked = missing[start : start + _ASKED_AT_ONCE]
            sql = f"SELECT directory FROM shelved WHERE digest IN ({', '.join('?' * len(asked))})"
            rows = self._database.query(sql, asked)
            self._directories |= {_digest(d): d for (d,) in rows if isinstance(d, bytes)}
        if any(digest not in self._directories for digest in missing):
            raise Lost
