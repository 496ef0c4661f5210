"""Where a copy of a campaign goes, and what is said once it is there."""

from pathlib import Path

from edad.cli.files.names import SUFFIX
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.refusal import Refusal
from edad.projections.trust.copies import Copy


def target_of(call: Call, text: str) -> str | Path:
    """A server's URL as it is, or a file with the suffix by which a campaign is found."""
    path = call.file(text)
    if is_address(text):
        return text
    if path.is_dir():
        raise Refusal("file.is-folder", file=text)
    if not path.parent.is_dir():
        raise Refusal("file.no-folder", folder=str(path.parent))
    # The end of "Brumeval v1.2" or "2026.01.31" is part of the name, not a suffix.
    has_suffix = path.suffix[1:2].isalpha() and " " not in path.suffix
    return path if has_suffix or path.exists() else path.with_name(path.name + SUFFIX)


def copied(copy: Copy, key: str) -> Output:
    warnings = []
    if damage := copy.damage:
        entry = damage.entry or "?"
        warnings.append(Message("audit.left-behind", entry=entry, cause=damage.message))
    if copy.label.endswith(SUFFIX) and len(list(Path(copy.label).parent.glob(f"*{SUFFIX}"))) > 1:
        warnings.append(Message("audit.several-here", file=copy.label))
    data: dict[str, object] = {
        "file": copy.label,
        "entry": copy.last,
        "entries": copy.entries,
        "events": copy.events,
        "warnings": warnings,
    }
    return Output(data, [Message(key, file=copy.label, last=copy.last)], warnings)
