"""What `--json` gives, as lists in Markdown. Only the reference reads them."""

import tomllib
from importlib.resources import files

from edad.cli.language.registry import Spec
from edad.ledger.messages.catalogue import texts


def keys_of(spec: Spec) -> str:
    """A command that records needs no `json` in its help, unless it gives more than the others."""
    written = texts(spec.help_key)
    return str(written.get("json", "- the keys of [a write]\n") if spec.writes else written["json"])


def shapes(system: str | None = None) -> dict[str, str]:
    """Those that commands share, by name, or what one system adds to them."""
    package = f"edad.ledger.systems.{system}" if system else "edad.cli.language"
    file = files(package) / "json_shapes.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
