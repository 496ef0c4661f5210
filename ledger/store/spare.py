"""A private copy of the records, for the day when another file is written over the campaign."""

from collections.abc import Iterable, Iterator
from itertools import count
from os import SEEK_END
from tempfile import TemporaryFile

from edad.ledger.store.application import read_row
from edad.ledger.store.record import Record


class Spare:
    """One record a line, in a temporary file that goes with the process."""

    def __init__(self) -> None:
        self.position = 0
        self._file = TemporaryFile()  # noqa: SIM115

    def extend(self, states: Iterable[bytes]) -> None:
        self._file.seek(0, SEEK_END)
        for state in states:
            self._file.write(state + b"\n")
            self.position += 1

    def records(self) -> Iterator[Record]:
        self._file.seek(0)
        return map(read_row, count(1), (line[:-1] for line in self._file))

    def close(self) -> None:
        self._file.close()
