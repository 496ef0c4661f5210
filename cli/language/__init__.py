"""From a line and its sender to a reply. It knows no terminal and no HTTP."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edad.cli.language.lines import Reply
    from edad.ledger.campaign import Campaign


def run(campaign: Campaign, line: str, sender: str = "gm", language: str = "en") -> Reply:
    """Runs one line as the web console does, for `"gm"` or `"player:NAME"`, or raises `Refusal`."""
    # Imported here, as every command loads this package at start-up.
    from edad.cli.language.lines import run_for

    return run_for(campaign, line, sender, language)
