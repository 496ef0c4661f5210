from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from edad.cli.files.writing import write_lines
from edad.cli.language.call import Call
from edad.cli.language.output import Output, Verbatim
from edad.cli.language.params import Overwrite, Session
from edad.cli.language.registry import command
from edad.cli.language.usage import one_of
from edad.cli.progress import progress
from edad.ledger.core.audience import GM
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Message
from edad.projections.exports.account import Account
from edad.projections.exports.formats import FORMATS
from edad.projections.story.chapters import find_chapter

_OTHER_SUFFIXES = {".htm": ".html", ".ndjson": ".jsonl", ".json": ".jsonl"}


@command("export", reads=True, players=True)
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
        raise one_of("--session", "--adventure")
    view, chapter = call.view, None
    if session is not None:
        chapter = find_chapter(view, "session", session)
    elif adventure is not None:
        chapter = find_chapter(view, "adventure", adventure)
    format = pick_word("format", format or _format_of(file), labelled("export.format", FORMATS))
    account = Account(view, chapter, brief=brief)
    # The GM's JSON lines always count as secret: they hold each command as it was typed.
    secret = view.viewer == GM if format == "jsonl" else account.holds_secrets
    warnings = [Message("export.warning")] if secret else []
    data: dict[str, object] = {"format": format, "file": file, "warnings": warnings}

    def lines() -> Iterator[str]:
        label = Message("export.exporting").render(call.language)
        total = account.upto - account.after
        with progress(label, total, prints=file is None) as account.progress:
            yield from FORMATS[format].write(account, call.language)

    if file is None:
        return Output(lambda: data | {"text": "\n".join(lines())}, map(Verbatim, lines()), warnings)
    write_lines(call.file(file), lines(), overwrite=overwrite)
    return Output(data, [Message("file.written", file=file)], warnings)


def _format_of(file: str | None) -> str:
    suffix = Path(file or "").suffix.lower()
    suffix = _OTHER_SUFFIXES.get(suffix, suffix)
    return next((id for id, format in FORMATS.items() if format.suffix == suffix), "md")
