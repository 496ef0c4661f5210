"""Writes the page that a command's `--html` asks for."""

from collections.abc import Callable, Iterable
from typing import Annotated

from typer import Option

from edad.cli.files.writing import write_lines
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.ledger.core.audience import GM
from edad.ledger.messages import Message

PageFile = Annotated[str | None, Option("--html", metavar="FILE")]


def write_page(
    call: Call,
    file: str,
    lines: Iterable[str],
    data: Callable[[], dict[str, object]],
    *,
    overwrite: bool,
) -> Output:
    write_lines(call.file(file), lines, overwrite=overwrite)
    warnings = [Message("page.holds-secrets")] if call.view.viewer == GM else []
    written: dict[str, object] = {"file": file, "warnings": warnings}
    return Output(lambda: data() | written, [Message("file.written", file=file)], warnings)
