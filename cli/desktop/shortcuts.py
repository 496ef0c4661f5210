"""A Windows shortcut, made by the shell's own `IShellLinkW`."""

import ctypes
import sys
from pathlib import Path
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
# Each method's place in its interface.
_QUERY, _RELEASE, _SAVE, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 0, 2, 6, 11, 17, 20


def write_shortcut(file: Path, program: Path, arguments: str, icon: Path) -> None:
    """A call that fails raises OSError."""
    if sys.platform == "win32":

        def call(interface: ctypes.c_void_p, method: int, *values: object) -> None:
            signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(values))
            signature(method, "method")(interface, *values)

        link, saved, com = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.oledll.ole32
        com.CoInitialize(None)
        com.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(link))
        call(link, _SET_PATH, str(program))
        call(link, _SET_ARGUMENTS, arguments)
        call(link, _SET_ICON, str(icon), 0)
        call(link, _QUERY, _I_PERSIST_FILE, ctypes.byref(saved))
        call(saved, _SAVE, str(file), 1)
        for interface in (saved, link):
            call(interface, _RELEASE)
