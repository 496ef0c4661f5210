"""Names that Windows does not take for a file's. They are told by spelling, with nothing opened."""

import os
import re
from pathlib import PureWindowsPath

from edad.ledger.refusal import Refusal

# Whatever follows a dot, Windows opens the device: a serial port, a printer, or nothing.
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
ON_WINDOWS = os.name == "nt"


def check_path(path: str | os.PathLike[str], *, on_windows: bool = ON_WINDOWS) -> None:
    spelled = PureWindowsPath(path)
    if not on_windows:
        return
    if spelled.drive.startswith("\\\\.\\"):
        raise Refusal("store.device-name", name=str(path))
    for name in spelled.parts[bool(spelled.anchor) :]:
        if _DEVICE.match(name):
            raise Refusal("store.device-name", name=name)
        if sign := _FORBIDDEN.search(name):
            raise Refusal("store.forbidden-sign", name=name, sign=sign[0])


def off_the_devices(name: str, *, on_windows: bool = ON_WINDOWS) -> str:
    """The same name, with a mark if it is a device's: `Nul` gives `Nul_`."""
    found = _DEVICE.match(name) if on_windows else None
    return f"{found[0]}_{name[found.end() :]}" if found else name
