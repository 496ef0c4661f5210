import sys
from typing import Annotated

from typer import Argument, Option

from edad.cli.files.reading import LARGEST_FILE, decode, read_text, within_limit
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import DryRun
from edad.cli.language.registry import command
from edad.cli.language.script import run_script


@command("run", shell_only=True)
def run(
    call: Call,
    file: Annotated[str, Argument(metavar="FILE")],
    seed: Annotated[int | None, Option("--seed", metavar="N")] = None,
    dry_run: DryRun = False,
) -> Output:
    if file == "-":
        script = decode(within_limit(sys.stdin.buffer.read(LARGEST_FILE + 1), file), file)
    else:
        script = read_text(call.file(file))
    return run_script(call.context, script, file, seed=seed, dry_run=dry_run)
