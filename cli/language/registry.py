"""The table of commands. `karma reroll` is in `commands/karma.py`, which loads when it is typed."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperArgument, TyperOption

from edad.cli.language.output import Output
from edad.cli.language.system_commands import handler_for
from edad.ledger.core.names import command_word
from edad.ledger.core.syntax import system_commands
from edad.ledger.store.types import command_class

Handler = TypeVar("Handler", bound=Callable[..., Output])


def _shared(name: str, flag: str, metavar: str) -> inspect.Parameter:
    option = Annotated[str | None, typer.Option(flag, metavar=metavar)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)


# Each fills the field of that name in a Call.
SHARED_OPTIONS = {
    "dice": ("--dice", "FACES"),
    "reason": ("--reason", "TEXT"),
    "about": ("--about", "ENTRY"),
    "force": ("--force", "REASON"),
    "at": ("--at", "ENTRY"),
    "viewer": ("--as", "PLAYER"),
}


@dataclass(eq=False, repr=False)
class Spec:
    name: str
    handler: Callable[..., Output]
    # These three give it the shared options: those that record, `--at` and `--as`, and `--dice`.
    writes: bool = False
    reads: bool = False
    dice: bool = False
    # It starts a program, waits for keys or names a file, so no script or web console may run it.
    shell_only: bool = False
    # A player may type it. It then reads their own view, and the ledger checks what it records.
    players: bool = False

    @property
    def help_key(self) -> str:
        return f"help.{self.name.replace(' ', '.')}"

    @property
    def shared(self) -> list[str]:
        writing = ["dice", "reason", "about", "force"] if self.writes else []
        return [*writing, *(["at", "viewer"] if self.reads else [])]

    @cached_property
    def parser(self) -> Any:
        """Typer's command for the handler's parameters after the first, and the shared ones."""
        own = list(inspect.signature(self.handler, eval_str=True).parameters.values())[1:]
        parameters = [*own, *(_shared(name, *SHARED_OPTIONS[name]) for name in self.shared)]

        def collect(**values: object) -> dict[str, object]:
            return values

        collect.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        collect.__annotations__ = {p.name: p.annotation for p in parameters}
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(self.name, add_help_option=False)(collect)
        return typer.main.get_command(app)

    @cached_property
    def context(self) -> typer.Context:
        return typer.Context(self.parser)

    @cached_property
    def arguments(self) -> list[TyperArgument]:
        return [param for param in self.parser.params if isinstance(param, TyperArgument)]

    @cached_property
    def options(self) -> dict[str, TyperOption]:
        found = (param for param in self.parser.params if isinstance(param, TyperOption))
        return {flag: option for option in found for flag in option.opts}

    def option(self, text: str) -> TyperOption | None:
        """The option that a word names, in either language."""
        flag = command_word(text, self.options) if text.startswith("--") else text.lower()
        return self.options.get(flag or "")


_SPECS: dict[str, dict[str, Spec]] = {}


def command(name: str, **traits: bool) -> Callable[[Handler], Handler]:
    """Registers a handler, which takes a Call and then Typer's parameters."""

    def register(handler: Handler) -> Handler:
        _SPECS.setdefault(name.split()[0], {})[name] = Spec(name, handler, **traits)
        return handler

    return register


@cache
def _modules() -> dict[str, str]:
    """Each word's module. A front end brings its own commands in a folder of the same name."""
    files = Path(__file__).parent.parent.glob("*/commands/[a-z]*.py")
    return {file.stem: f"edad.cli.{file.parts[-3]}.commands.{file.stem}" for file in files}


@cache
def first_words() -> list[str]:
    return sorted(_modules().keys() | {syntax.words.split()[0] for syntax in system_commands()})


def first_word(text: str) -> str | None:
    """The English word of the commands that begin with `text`."""
    return command_word(text, first_words())


@cache
def specs_of(word: str) -> dict[str, Spec]:
    if word in _modules():
        import_module(_modules()[word])
    for syntax in system_commands():
        if syntax.words.split()[0] == word:
            players = bool(command_class(syntax.stored_as).players_fill)
            register = command(syntax.words, writes=True, dice=syntax.rolls, players=players)
            register(handler_for(syntax))
    return _SPECS[word]


def all_specs() -> list[Spec]:
    return [spec for word in first_words() for spec in specs_of(word).values()]
