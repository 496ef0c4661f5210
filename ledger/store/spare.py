"""A private copy of the records, for the day when another file is written over the campaign."""

import datetime
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from edad.ledger.refusal import Refusal
from edad.ledger.store.application import text_of
from edad.ledger.store.record import Record


class Spare:
    """One record a line, in a temporary file that goes with the process."""

    def __init__(self) -> None:
        self.position = 0
        self._file = TemporaryFile()  # noqa: SIM115

    def extend(self, states: Iterable[bytes]) -> None:
        self._file.seek(0, os.SEEK_END)
        for state in states:
            self._file.write(state + b"\n")
            self.position += 1

    def records(self) -> Iterator[Record]:
        self._file.seek(0)
        return map(Record, count(1), (text_of(line[:-1]) for line in self._file))

    def close(self) -> None:
        self._file.close()


class Rescue:
    """The campaign that is made of a spare when the file at `lost` is replaced or deleted."""

    def __init__(self, lost: Path, create: Callable[[Path, Iterable[Record]], None]) -> None:
        self._lost = lost
        self._create = create
        # Where it was saved, and when that file was written.
        self._saved: tuple[Path, int] | None = None

    def save(self, spare: Spare) -> Path:
        """Only once: beside the file, or in the home folder if that fails."""
        if self._saved is None:
            try:
                path = self._save_in(self._lost.parent, spare)
            except Refusal:
                path = self._save_in(Path.home(), spare)
            self._saved = path, path.stat().st_mtime_ns
        return self._saved[0]

    def withdraw(self) -> None:
        """Deletes it, unless it has changed since: the file is back, and holds all of it."""
        if self._saved:
            (path, written), self._saved = self._saved, None
            with suppress(OSError):
                if path.stat().st_mtime_ns == written:
                    path.unlink()

    def _save_in(self, folder: Path, spare: Spare) -> Path:
        stem = f"{self._lost.stem} (conflicted copy {datetime.date.today()}"
        names = (folder / f"{stem}{f' {n}' if n > 1 else ''}).edad" for n in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        self._create(path, spare.records())
        return path
