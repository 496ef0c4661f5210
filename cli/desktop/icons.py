"""The icon that starts the product, in each system's own form."""

import plistlib
import shlex
import shutil
import struct
import sys
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

from edad.cli.desktop.folders import settings_folder
from edad.cli.files.writing import explained

NAME = "Edad Ledger"
# 256 pixels a side, which both Windows and macOS take as it is inside their own icon files.
_PICTURE = Path(__file__).with_name("icon.png")
# With -P, a stray module in the folder that it starts in is not imported.
_ARGUMENTS = ("-P", "-m", "edad.cli", "desktop", "open")


def _places(platform: str) -> list[Path]:
    if platform == "darwin":
        return [Path.home() / "Applications" / f"{NAME}.app"]
    if platform == "win32":
        menu = user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs"
        return [folder / f"{NAME}.lnk" for folder in (user_desktop_path(), menu)]
    return [user_data_path() / "applications" / "edad-ledger.desktop"]


def add_icons(platform: str = sys.platform) -> list[Path]:
    write = {"darwin": _write_bundle, "win32": _write_shortcut}.get(platform, _write_entry)
    for place in (places := _places(platform)):
        with explained(place):
            place.parent.mkdir(parents=True, exist_ok=True)
            write(place)
    return places


def remove_icons(platform: str = sys.platform) -> list[Path]:
    for place in (found := [place for place in _places(platform) if place.exists()]):
        with explained(place):
            shutil.rmtree(place) if place.is_dir() else place.unlink()
    return found


def _write_entry(file: Path) -> None:
    # The Desktop Entry specification has these signs escaped within quotes, and then again.
    program = "".join(f"\\{sign}" if sign in '"`$\\' else sign for sign in sys.executable)
    program = program.replace("\\", "\\\\").replace("%", "%%")
    lines = ["[Desktop Entry]", "Type=Application", f"Name={NAME}", "Categories=Game;"]
    lines += [f'Exec="{program}" {" ".join(_ARGUMENTS)}', f"Icon={_PICTURE}", ""]
    file.write_text("\n".join(lines), "utf-8")


def _write_bundle(bundle: Path) -> None:
    contents = bundle / "Contents"
    for folder in ("MacOS", "Resources"):
        (contents / folder).mkdir(parents=True, exist_ok=True)
    facts = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "edad-ledger",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "start",
        "CFBundleIconFile": "icon.icns",
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(facts))
    picture = _PICTURE.read_bytes()
    heading = struct.pack(">4sI4sI", b"icns", len(picture) + 16, b"ic08", len(picture) + 8)
    (contents / "Resources" / "icon.icns").write_bytes(heading + picture)
    # It ends at once: macOS does not run an application again while it thinks that it is open.
    start = f"#!/bin/sh\nnohup {shlex.join([sys.executable, *_ARGUMENTS])} >/dev/null 2>&1 &\n"
    (contents / "MacOS" / "start").write_text(start, "utf-8")
    (contents / "MacOS" / "start").chmod(0o755)


def _write_shortcut(file: Path) -> None:
    from edad.cli.desktop.shortcuts import write_shortcut

    picture, icon = _PICTURE.read_bytes(), settings_folder() / "icon.ico"
    icon.write_bytes(struct.pack("<3H4x2H2I", 0, 1, 1, 1, 32, len(picture), 22) + picture)
    # This one opens no console window.
    write_shortcut(file, Path(sys.executable).with_name("pythonw.exe"), " ".join(_ARGUMENTS), icon)
