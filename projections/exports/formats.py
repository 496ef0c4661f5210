"""The formats of an export. `write(account, language)` gives its lines, without their ends."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.projections.exports.account import Account
from edad.projections.exports.bbcode import bbcode
from edad.projections.exports.discord import discord
from edad.projections.exports.jsonl import json_lines
from edad.projections.exports.markdown import markdown
from edad.projections.exports.spreadsheet import french_csv, plain_csv
from edad.projections.exports.webpage import webpage


class Format(NamedTuple):
    write: Callable[[Account, str], Iterator[str]]
    media_type: str
    suffix: str
    # Whether it is an account to read, and not data.
    readable: bool = True
    # Whose view it is, unless another is asked for.
    viewer: Audience = GM


FORMATS = {
    "md": Format(markdown, "text/markdown", ".md"),
    "html": Format(webpage, "text/html", ".html"),
    "bbcode": Format(bbcode, "text/plain", ".bbcode"),
    "discord": Format(discord, "text/plain", ".discord", viewer=TABLE),
    "csv": Format(plain_csv, "text/csv", ".csv", readable=False),
    "csv-fr": Format(french_csv, "text/csv", ".csv", readable=False),
    "jsonl": Format(json_lines, "application/jsonl", ".jsonl", readable=False),
}
