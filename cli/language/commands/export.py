from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from edad.cli.files.encodings import output_may_be_spoiled
from edad.cli.files.writing import write_lines
from edad.cli.language.call import Call
from edad.cli.language.output import Output, Verbatim
from edad.cli.language.params import Overwrite, Session
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, one_of
from edad.cli.progress import progress
from edad.ledger.core.audience import GM
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.core.numbers import whole
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.exports.account import Account
from edad.projections.exports.discord import messages
from edad.projections.exports.formats import FORMATS
from edad.projections.story.chapters import find_chapter

_EVENTS_A_MESSAGE = 5000
_OTHER_SUFFIXES = {".htm": ".html", ".ndjson": ".jsonl", ".json": ".jsonl"}


@command("export", reads=True, players=True)
def export(
    call: Call,
    session: Session = None,
    adventure: Annotated[str | None, Option("--adventure", metavar="NAME")] = None,
    format: Annotated[str | None, Option("--format", metavar="|".join(FORMATS))] = None,
    brief: Annotated[bool, Option("--brief")] = False,
    recap: Annotated[bool, Option("--recap")] = False,
    post: Annotated[str | None, Option("--post", metavar="URL")] = None,
    first: Annotated[int | None, Option("--from", metavar="N")] = None,
    file: Annotated[str | None, Option("-o", "--output", metavar="FILE")] = None,
    overwrite: Overwrite = False,
) -> Output:
    if post is not None and call.context.confined:
        raise Refusal("webhook.not-here")
    if session is not None and adventure is not None:
        raise one_of("--session", "--adventure")
    if brief and recap:
        raise one_of("--brief", "--recap")
    if post is not None and file is not None:
        raise one_of("--post", "--output")
    format = format or (_format_of(file) if post is None else "discord")
    format = pick_word("format", format, labelled("export.format", FORMATS))
    if post is not None and format != "discord":
        raise Usage("webhook.only-discord")
    if first is not None and post is None:
        raise Usage("webhook.from-alone")
    if recap and not FORMATS[format].readable:
        raise Usage("export.no-recap", format=format)
    if call.viewer is None:
        call.viewer = FORMATS[format].viewer
    view, chapter = call.view, None
    if session is not None:
        chapter = find_chapter(view, "session", session)
    elif adventure is not None:
        chapter = find_chapter(view, "adventure", adventure)
    account = Account(view, chapter, brief=brief, recap=recap)
    # The GM's JSON lines always count as secret: they hold each command as it was typed.
    secret = view.viewer == GM if format == "jsonl" else account.holds_secrets
    warnings = [Message("export.warning")] if secret else []
    data: dict[str, object] = {"format": format, "file": file, "warnings": warnings}
    label = Message("export.exporting").render(call.language)
    if post is not None:
        texts = list(messages(account, call.language))
        count = _post(post, texts, first, label)
        data |= {"messages": texts, "posted": count}
        return Output(data, [Message("webhook.posted", count=count)], warnings)

    def lines() -> Iterator[str]:
        total = account.upto - account.after
        with progress(label, total, prints=file is None) as account.progress:
            yield from FORMATS[format].write(account, call.language)

    def with_text() -> dict[str, object]:
        cut = {"messages": list(messages(account, call.language))} if format == "discord" else {}
        return data | {"text": "\n".join(lines()), **cut}

    if file is None:
        if output_may_be_spoiled():
            warnings.append(Message("file.through-console"))
        return Output(with_text, map(Verbatim, lines()), warnings)
    write_lines(call.file(file), lines(), overwrite=overwrite)
    return Output(data, [Message("file.written", file=file)], warnings)


def _post(address: str, texts: list[str], first: int | None, label: str) -> int:
    # Imported late, because no other export needs HTTP.
    from edad.cli.files.webhook import Webhook

    first = 1 if first is None else whole(first, "--from", 1, len(texts))
    with progress(label, len(texts), weight=_EVENTS_A_MESSAGE) as advance:
        Webhook(address).post(texts, first, advance)
    return len(texts) - first + 1


def _format_of(file: str | None) -> str:
    suffix = Path(file or "").suffix.lower()
    suffix = _OTHER_SUFFIXES.get(suffix, suffix)
    return next((id for id, format in FORMATS.items() if format.suffix == suffix), "md")
