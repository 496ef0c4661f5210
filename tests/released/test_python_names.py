"""What docs/python.md has promised. Each line of the list is a name, then its arguments.

A release adds its new names to the list. No line is ever changed or removed.
"""

import inspect
from pathlib import Path
from pkgutil import resolve_name

import pytest

NAMES = Path(__file__).with_name("python-names.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line.split()[0])
def test_a_released_name_is_where_it_was_and_takes_the_same_arguments(line):
    name, *released = line.split()
    found = resolve_name(name)
    if hasattr(found, "model_rebuild"):
        found.model_rebuild()
    signature = inspect.signature(found)
    own = [p for p in signature.parameters.values() if p.name != "self"]

    signature.replace(parameters=own).bind(**dict.fromkeys(released))
    assert set(released) <= {p.name for p in own}
    positional = [p.name for p in own if p.kind is p.POSITIONAL_OR_KEYWORD][: len(released)]
    assert positional == released[: len(positional)]
