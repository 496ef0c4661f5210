"""The secret in each viewer's link.

They are kept in the user's settings folder, so that no copy of a campaign or of its folder holds
them.
"""

import json
import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import typer

from edad.cli.files.writing import write_private
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, TABLE, Audience, player, player_name
from edad.ledger.messages import Message
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.ledger.store.sqlite import SqliteFile

_SECRET_BYTES = 16
_SECRET = re.compile("[0-9a-f]{32}")


def file_of(campaign: Campaign) -> Path:
    """By its place and its first event: neither a copy nor a namesake inherits the links."""
    database = campaign.database
    place = database.path.resolve() if isinstance(database, SqliteFile) else database.label
    name = sha256(f"{place!r} {Reader(campaign).record(1).full_hash}".encode()).hexdigest()[:32]
    folder = os.environ.get("EDAD_LINKS") or Path(typer.get_app_dir("edad"), "links")
    return Path(folder, f"{name}.json")


def new_secret() -> str:
    return secrets.token_hex(_SECRET_BYTES)


def is_secret(own: str, typed: str) -> bool:
    """It takes as long however much of it is right."""
    return secrets.compare_digest(own.encode(), typed.encode(errors="replace"))


def owner_of(viewer: Audience) -> object:
    return player_name(viewer) or Message(f"web.owner.{viewer}")


class Links:
    """One thread changes them. `secrets` is replaced whole, so that any other may read it."""

    def __init__(self) -> None:
        self.secrets: dict[Audience, str] = {}
        # Set when the links cannot be saved, and so will change at the next start.
        self.warning: Message | None = None
        # The GM's next secret. The one in use lasts until this one has been opened.
        self._successor: str | None = None
        self._succeeds_all = False
        self._file: Path | None = None
        self._stamp: tuple[int, int] | None = None
        self.provide(())

    def viewer_of(self, secret: str) -> Audience | None:
        return next((v for v, own in self.secrets.items() if is_secret(own, secret)), None)

    def make_successor(self, *, of_all: bool = False) -> str:
        """So that a lost answer or a double click cannot leave the GM with no link.

        With `of_all`, every other link is replaced along with the GM's.
        """
        self._successor, self._succeeds_all = new_secret(), of_all
        return self._successor

    @property
    def awaits_successor(self) -> bool:
        return self._successor is not None

    def is_successor(self, secret: str) -> bool:
        return self._successor is not None and is_secret(self._successor, secret)

    def succeed(self) -> None:
        if self._successor:
            self.reload()
            others = self.secrets if self._succeeds_all else ()
            new = {viewer: new_secret() for viewer in others}
            self.secrets, self._successor = self.secrets | new | {GM: self._successor}, None
            self._save()

    def keep_in(self, file: Path) -> None:
        """The links that the file holds prevail over those made so far."""
        self._file = file
        self.reload()
        self._save()

    def reload(self) -> None:
        """Another server on the same campaign may have replaced one."""
        if self._file is None or (stamp := self._read_stamp()) == self._stamp:
            return
        self._stamp = stamp
        # An unreadable file of links is ignored, and new links are made.
        with suppress(OSError, ValueError, AttributeError):
            stored = json.loads(self._file.read_bytes()).items()
            sound = {v: s for v, s in stored if isinstance(s, str) and _SECRET.fullmatch(s)}
            self.secrets = self.secrets | sound

    def provide(self, players: Iterable[str]) -> None:
        """Makes the links that are missing."""
        viewers = (GM, TABLE, *map(player, players))
        if missing := [viewer for viewer in viewers if viewer not in self.secrets]:
            self.replace(missing)

    def replace(self, viewers: Iterable[Audience]) -> None:
        self.reload()
        self.secrets = self.secrets | {v: new_secret() for v in viewers}
        self._save()

    def _read_stamp(self) -> tuple[int, int] | None:
        assert self._file is not None
        try:
            found = self._file.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns

    def _save(self) -> None:
        if self._file is None:
            return
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(self._file, json.dumps(self.secrets))
            self.warning = None
        except (OSError, Refusal):
            self.warning = Message("web.links-not-kept", folder=str(self._file.parent))
        self._stamp = self._read_stamp()
