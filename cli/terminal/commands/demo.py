import shutil
import sys
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Option

from edad.cli.files.names import SUFFIX
from edad.cli.language.call import Call
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import Columns, Output, heading
from edad.cli.language.registry import command
from edad.cli.language.script import run_script
from edad.cli.language.words import split_words
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import Joined, Message, first_few, typed

_SEED = 1
_REPLAYED_LINES = 34
# The commands that write the demo's pages. The file's name is added to each.
_PAGES = {
    "replay": "replay 1 --html",
    "review": "karma review --html",
    "log": "export --session 1 --as table --format html -o",
}


@command("demo", shell_only=True)
def demo(
    call: Call, system: Annotated[str, Option("--system", metavar="ID")] = SYSTEMS[0]
) -> Output:
    system = pick_word("system", system, labelled("system", SYSTEMS))
    context = call.context
    context.close()
    # The demo never plays into a real campaign, whatever -c or EDAD_CAMPAIGN name.
    stem = "demo" if system == SYSTEMS[0] else f"demo-{system}"
    names = (f"{stem}{f'-{n}' if n > 1 else ''}" for n in count(1))
    name = next(name for name in names if not _is_taken(name))
    context.location = file = name + SUFFIX
    script = (files("edad.examples") / f"{system}.txt").read_text("utf-8")
    played = run_script(context, script, f"{system}.txt", seed=_SEED).to_data()
    context.once_stored.clear()

    def shown(line: str, most: int | None = None) -> list[object]:
        lines = list(prepare(context, split_words(line)).run().lines)
        cut = first_few(lines, most) if most else lines
        return ["", heading(Joined(["$ edad", typed(line)])), *cut]

    pages = _pages_of(name)
    for kind, line in _PAGES.items():
        prepare(context, [*split_words(line), pages[kind], "--lang", call.language]).run()
    lines = [
        Message("screen.demo-played", file=file, last=played["entry"]),
        *shown("karma review"),
        *shown("replay 1", _REPLAYED_LINES),
        "",
        heading(Message("page.demo.written")),
        Columns([(page, Message(f"page.demo.{kind}")) for kind, page in pages.items()]),
        "",
        Message("screen.demo-next", file=file, edad=_program()),
        *shown("export --adventure 1 --as table --recap"),
    ]
    data = {"file": file, "pages": pages, "entry": played["entry"], "rolls": [], "warnings": []}
    return Output(data, lines)


def _program() -> str:
    """`make demo` runs it from an environment that is not on the path."""
    return "edad" if shutil.which("edad") or Path(sys.argv[0]).stem != "edad" else sys.argv[0]


def _pages_of(name: str) -> dict[str, str]:
    return {kind: f"{name}-{kind}.html" for kind in _PAGES}


def _is_taken(name: str) -> bool:
    pages = map(Path, _pages_of(name).values())
    return any(Path().glob(f"{name}[.]*")) or any(page.exists() for page in pages)
