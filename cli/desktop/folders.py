"""Where a GM's campaigns are, and which of them were opened last."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer
from platformdirs import user_documents_path

from edad.cli.files.names import SUFFIX
from edad.cli.files.writing import replacing
from edad.ledger.refusal import Refusal

_MOST_RECENT = 12


def settings_folder() -> Path:
    folder = Path(typer.get_app_dir("edad"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def campaigns_folder() -> Path:
    return Path(os.environ.get("EDAD_DOCUMENTS") or user_documents_path() / "Edad Ledger")


@dataclass(frozen=True)
class Contents:
    folders: list[Path]
    campaigns: list[Path]


def contents_of(folder: Path) -> Contents:
    try:
        seen = sorted(folder.glob("[!.]*"), key=lambda path: path.name.casefold())
    except OSError as error:
        raise Refusal("file.unreadable", file=str(folder), cause=error.strerror) from None
    folders = [path for path in seen if os.path.isdir(path)]  # noqa: PTH112
    return Contents(folders, [p for p in seen if p.suffix == SUFFIX and p not in folders])


def roots() -> list[Path]:
    """Where to start looking: the user's own folders, then the disks and memory sticks."""
    drives = [Path(f"{letter}:\\") for letter in "CDEFGHIJKLMNOPQRSTUVWXYZ"]
    disks = drives if os.name == "nt" else [Path("/Volumes"), Path("/media")]
    places = dict.fromkeys([campaigns_folder(), user_documents_path(), Path.home(), *disks])
    return list(filter(os.path.isdir, places))


class Habits:
    """What the page remembers from one evening to the next."""

    def __init__(self) -> None:
        self._file = settings_folder() / "desktop.json"
        self._opened: list[Path] = []
        self.lan = False
        # A file that cannot be read only costs the list.
        with suppress(OSError, ValueError, TypeError, KeyError):
            kept = json.loads(self._file.read_bytes())
            self._opened, self.lan = list(map(Path, kept["opened"])), kept["lan"] is True

    def recent(self) -> list[Path]:
        """The latest opened first, then the others in the usual folder."""
        known = dict.fromkeys([*self._opened, *contents_of(campaigns_folder()).campaigns])
        return list(filter(os.path.isfile, known))

    def remember(self, campaign: Path, *, lan: bool) -> None:
        self._opened, self.lan = list(dict.fromkeys([campaign, *self._opened]))[:_MOST_RECENT], lan
        kept = {"opened": list(map(str, self._opened)), "lan": lan}
        with suppress(Refusal), replacing(self._file, overwrite=True) as draft:
            draft.write_text(json.dumps(kept), "utf-8")
