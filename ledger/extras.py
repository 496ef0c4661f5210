"""How to add an optional package to the very installation that is running."""

import os
import shlex
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from edad.ledger.messages import Message

_LEVELDB = "plyvel-ci>=1.5,<2" if sys.version_info < (3, 12) else "plyvel-next>=2.1,<3"
REQUIREMENTS = {"postgres": "psycopg[binary,pool]>=3.2,<4", "foundry": _LEVELDB}


def remedy(extra: str) -> Message:
    if sysconfig.get_platform() == "win-arm64":
        return Message("store.no-wheel")
    python = shlex.quote(sys.executable)
    if os.name == "nt":
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if Path(sys.prefix, "pipx_metadata.json").is_file():
        install = f"pipx inject {Path(sys.prefix).name}"
    elif find_spec("pip") is None:
        install = f"uv pip install --python {python}"
    else:
        # PowerShell takes a line that begins with a quote for mere text.
        install = f"{'& ' * python.startswith(chr(34))}{python} -m pip install"
    return Message("store.add-extra", command=f'{install} "{REQUIREMENTS[extra]}"')
