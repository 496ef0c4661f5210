"""What a campaign's file is called."""

from edad.ledger.store.paths import off_the_devices

SUFFIX = ".edad"
# Ends the name of the folder that holds a campaign's backups.
BACKUPS = "-backups"


def file_name(name: str) -> str:
    """A name that is one file's on any operating system."""
    safe = "".join("-" if c in '<>:"/\\|?*' or c < " " else c for c in name.removesuffix(SUFFIX))
    return off_the_devices(safe.strip(". ")) or "campaign"
