"""The `edad` command."""

import gc
import os
import sys


def main() -> None:
    # A one-shot command is nearly all imports, and collecting their objects frees nothing.
    gc.disable()
    # Or pydantic reads the metadata of every installed package, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from edad.cli.terminal.shell import run

    gc.freeze()
    # The rest of a short command is imports too; a long one still collects, less often.
    gc.set_threshold(50_000)
    gc.enable()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
