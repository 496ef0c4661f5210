from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument

from edad.cli.files.lines import read_lines
from edad.cli.files.names import SUFFIX, file_name
from edad.cli.language.call import Call
from edad.cli.language.copies import copied, target_of
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.projections.trust.copies import restore
from edad.projections.trust.exported import Exported


@command("restore", shell_only=True)
def bring_back(
    call: Call,
    file: Annotated[str, Argument(metavar="FILE")],
    target: Annotated[str | None, Argument(metavar="TARGET")] = None,
) -> Output:
    def target_for(name: str) -> str | Path:
        if target is not None:
            return target_of(call, target)
        return call.context.location or file_name(name) + SUFFIX

    with closing(read_lines(call.file(file))) as lines:
        return copied(restore(Exported(lines, file), file, target_for), "audit.restored")
