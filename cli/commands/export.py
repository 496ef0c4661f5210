from pathlib import Path
from typing import Annotated

from typer import Option

from edad.cli.call import Call
from edad.cli.files.writing import write_lines
from edad.cli.output import Output, Verbatim
from edad.cli.params import (
    Overwrite,
    Session,
)
from edad.cli.registry import command
from edad.cli.usage import Usage
from edad.ledger.messages import Message
from edad.ledger.names import labelled, pick_word
from edad.projections.chapters import find_chapter
from edad.projections.exports.account import Account
from edad.projections.exports.jsonl import json_lines
from edad.projections.exports.markdown import markdown

FORMATS = {"md": markdown, "jsonl": json_lines}


@command("export", reads=True)
def export(
    call: Call,
    session: Session = None,
    adventure: Annotated[str | None, Option("--adventure", metavar="NAME")] = None,
    format: Annotated[str | None, Option("--format", metavar="|".join(FORMATS))] = None,
    brief: Annotated[bool, Option("--brief")] = False,
    file: Annotated[str | None, Option("-o", "--output", metavar="FILE")] = None,
    overwrite: Overwrite = False,
) -> Output:
    if session is not None and adventure is not None:
        raise Usage("usage.one-of", options=["--session", "--adventure"])
    view, chapter = call.view, None
    if session is not None:
        chapter = find_chapter(view, "session", session)
    elif adventure is not None:
        chapter = find_chapter(view, "adventure", adventure)
    suffix = Path(file or "").suffix[1:].lower()
    format = format or (suffix if suffix in FORMATS else "md")
    format = pick_word("format", format, labelled("export.format", FORMATS))
    account = Account(view, chapter, brief=brief)
    lines = FORMATS[format](account, call.language)
    warnings = [Message("export.warning")] if account.holds_secrets else []
    data: dict[str, object] = {"format": format, "file": file, "warnings": warnings}
    if file is None:
        return Output(lambda: data | {"text": "\n".join(lines)}, map(Verbatim, lines), warnings)
    write_lines(call.file(file), lines, overwrite=overwrite)
    return Output(data, [Message("file.written", file=file)], warnings)
