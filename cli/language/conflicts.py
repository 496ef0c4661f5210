"""The copies that a synchronised folder leaves beside a campaign changed in two places."""

import re
from glob import escape
from pathlib import Path

from edad.ledger.messages import Message

# Dropbox, Nextcloud, Syncthing and Google Drive say so, in English or in French.
_CONFLICT = re.compile(r"( ?[(\[].*|[-_. ](sync-)?)confli(ct|t).*", re.IGNORECASE)
# Google Drive may only add "(1)", iCloud adds a number, and OneDrive the computer's name.
_MAYBE = re.compile(r" ?\([0-9]+\)| [0-9]{1,2}|-[^\W\d].*")


def copies_of(campaign: Path, *, certain: bool = False) -> list[Path]:
    """With `certain`, only those whose name could not be another campaign's."""
    beside = campaign.parent.glob(f"{escape(campaign.stem)}?*{escape(campaign.suffix)}")
    patterns = [_CONFLICT] if certain else [_CONFLICT, _MAYBE]
    return sorted(
        file
        for file in beside
        if any(pattern.fullmatch(file.stem[len(campaign.stem) :]) for pattern in patterns)
    )


def advice(campaign: Path, copy: Path) -> Message:
    return Message("merge.conflicted-copy", file=str(campaign), copy=str(copy))
