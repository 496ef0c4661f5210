"""The folders show the design. import-linter holds the imports, and these tests the rest."""

import re
import tomllib
from pathlib import Path

import pytest

from edad.ledger.core.system import SYSTEMS

ROOT = Path(__file__).parents[1]
LAYERS = ("ledger", "projections", "cli")


def folders_in(folder):
    return {file.parent.name for file in folder.glob("*/__init__.py")}


def picture():
    """The subfolders that docs/architecture.md draws under each layer, in its order."""
    text = (ROOT / "docs/architecture.md").read_text("utf-8").split("```")[1]
    drawn = {}
    for line in text.strip().splitlines():
        names = re.findall(r"(\w+)/", line.strip().split("  ")[0])
        if line.startswith(" "):
            drawn[[*drawn][-1]] += names
        else:
            drawn[names[0]] = []
    return drawn


@pytest.mark.parametrize("layer", LAYERS)
def test_the_picture_shows_the_folders(layer):
    assert sorted(picture()[layer]) == sorted(folders_in(ROOT / layer))


@pytest.mark.parametrize("layer", ["ledger", "projections"])
def test_the_picture_is_in_the_order_that_imports_are_held_to(layer):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    [layers] = [c["layers"] for c in contracts if c.get("containers") == [f"edad.{layer}"]]
    held = [name for name in re.findall(r"\w+", " ".join(layers)) if name in picture()[layer]]
    assert picture()[layer] == held


def test_each_folder_of_systems_is_a_system():
    assert folders_in(ROOT / "ledger/systems") == {*SYSTEMS, "common"}
