from typing import Annotated

from typer import Argument, Option

from edad.cli.files.reading import read_text
from edad.cli.files.toml import mended_toml
from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Output, faint, heading
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage
from edad.ledger.characters.sheet_commands import ExtendCatalogue
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Joined, Message

_SECTIONS = ("skills", "feats", "items")


@command("catalogue", writes=True, reads=True)
def catalogue(
    call: Call,
    file: Annotated[str | None, Argument(metavar="FILE")] = None,
    kind: Annotated[str | None, Option("--kind", metavar="skills|feats|items")] = None,
) -> Output:
    if file is not None:
        if kind is not None:
            raise Usage("catalogue.kind-with-file")
        return call.record(ExtendCatalogue(text=mended_toml(read_text(call.file(file)))))
    system = call.view.system
    listings = system.catalogue.listings(call.view.state)
    data: dict[str, object] = {}
    lines: list[object] = []
    labels = labelled("catalogue.section", _SECTIONS)
    for section in _SECTIONS if kind is None else [pick_word("kind", kind, labels)]:
        members = [listing for listing in listings if f"{listing.kind}s" == section]
        data[section] = {
            m.id: {
                "name": Joined([system.words.name(m.kind, m.id)]),
                **m.fields,
                "changed": m.changed,
            }
            for m in members
        }
        rows = [
            (m.id + "*" * m.changed, system.words.name(m.kind, m.id), m.details) for m in members
        ]
        lines += [heading(Message(labels[section])), Columns(rows), ""]
    if any(listing.changed for listing in listings):
        lines += [faint(Message("catalogue.changed")), ""]
    return Output(data, lines[:-1] if listings else [Message("catalogue.none")])
