"""How a system's own commands are typed. It is plain data: the command language builds them."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class Field(NamedTuple):
    """One field of a command, typed as a required word or, with a `flag`, an option."""

    name: str
    metavar: str
    flag: str | None = None
    # The only ids that it takes, each with the catalogue key of its spellings.
    choices: dict[str, str] | None = None


class Syntax(NamedTuple):
    """`stored_as` names the command, so that its module loads only when it is typed."""

    words: str
    stored_as: str
    fields: tuple[Field, ...]
    rolls: bool = False


@cache
def system_commands() -> list[Syntax]:
    """The `COMMANDS` of each system that has a `syntax` module."""
    files = sorted((Path(__file__).parents[1] / "systems").glob("*/syntax.py"))
    modules = (import_module(f"edad.ledger.systems.{file.parent.name}.syntax") for file in files)
    return [syntax for module in modules for syntax in module.COMMANDS]
