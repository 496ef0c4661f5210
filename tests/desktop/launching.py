"""The icon's program, in a process of its own, with no browser."""

import subprocess
import sys
from contextlib import contextmanager

_START = (
    "import sys, webbrowser; webbrowser.open = lambda link: print(link, flush=True);"
    "sys.argv[1:] = ['desktop', 'open', '--json']; from edad.cli.main import main; main()"
)


@contextmanager
def clicked():
    """Gives the process, and the link that it opens the browser on."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _START], **pipes, text=True) as process:
        try:
            process.stdout.readline()
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()
