"""The formats of an export. `write(account, language)` gives its lines, without their ends."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from edad.projections.exports.account import Account
from edad.projections.exports.bbcode import bbcode
from edad.projections.exports.jsonl import json_lines
from edad.projections.exports.markdown import markdown
from edad.projections.exports.spreadsheet import french_csv, plain_csv
from edad.projections.exports.webpage import webpage


class Format(NamedTuple):
    write: Callable[[Account, str], Iterator[str]]
    media_type: str
    suffix: str


FORMATS = {
    "md": Format(markdown, "text/markdown", ".md"),
    "html": Format(webpage, "text/html", ".html"),
    "bbcode": Format(bbcode, "text/plain", ".bbcode"),
    "csv": Format(plain_csv, "text/csv", ".csv"),
    "csv-fr": Format(french_csv, "text/csv", ".csv"),
    "jsonl": Format(json_lines, "application/jsonl", ".jsonl"),
}
