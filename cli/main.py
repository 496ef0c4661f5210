"""The `edad` command."""

import gc
import sys


def main() -> None:
    # A one-shot command is nearly all imports, and collecting their objects frees nothing.
    gc.disable()
    from edad.cli.shell import run

    gc.freeze()
    gc.enable()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
