"""Character sheets in TOML, each as a table of one row."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from edad.cli.files.reading import Source
from edad.cli.files.tables import Row, Table
from edad.cli.files.toml import mended_toml
from edad.cli.files.workbooks import is_workbook
from edad.cli.importers.layout import Layout
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

_TOML = re.compile(r"\s*(?:#.*\n\s*)*(?:\[.*\]\s*(?:#.*)?\n|(?!sep=)[\w\"' \u00a0\t-]+=)")


def is_toml(source: Source) -> bool:
    return not is_workbook(source) and bool(_TOML.match(source.text().read(10_000)))


class _TomlSheet(Table):
    """One character. A fault is placed by its label, as TOML has no rows or columns."""

    def place(self, row: Row, column: int | None = None) -> Message:
        if column is None:
            return Message("import.at-toml", file=self.label)
        return Message("import.at-column", file=self.label, column=self.title(column))


def toml_tables(source: Source, layout: Layout) -> Iterator[Table]:
    try:
        document = tomllib.loads(mended_toml(source.text().read()))
    except (ValueError, RecursionError) as error:
        raise Refusal("import.not-toml", file=source.label, cause=str(error)) from None
    for number, (key, sheet) in enumerate(_sheets(document, None, layout), 1):
        cells = list(_flat(sheet))
        name = next((value for title, value in cells if layout.id_of(title) == "name"), None)
        if name is None and key is not None:
            cells.append(("name", name := key))
        header, values = [title for title, _ in cells], [value for _, value in cells]
        yield _TomlSheet(f"{source.label} [{name or number}]", header, [Row(number, values)])


def _sheets(
    value: Any, key: str | None, layout: Layout
) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """`[[character]]` with a name, `[Bourrin]`, `[characters.Bourrin]`, or one sheet alone."""
    if isinstance(value, list):
        for member in value:
            yield from _sheets(member, None, layout)
    elif (
        _is_table(value) and value and all(map(_is_table, value.values())) and _groups(key, layout)
    ):
        for name, member in value.items():
            yield from _sheets(member, name, layout)
    else:
        yield key, value


def _groups(key: str | None, layout: Layout) -> bool:
    return key is None or layout.id_of(key.removesuffix("s")) == "name"


def _is_table(value: object) -> bool:
    members = value if isinstance(value, list) and value else [value]
    return all(isinstance(member, dict) for member in members)


def _flat(sheet: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A table within a sheet, such as `skills`, only groups its keys."""
    for key, value in sheet.items():
        if key.lower() in ("action", "actions") and isinstance(value, dict | list):
            named = value.items() if isinstance(value, dict) else (("", each) for each in value)
            yield "action 1", "\n".join(_action(name, action) for name, action in named)
        elif isinstance(value, dict):
            yield from _flat(value)
        else:
            yield key, ",".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def _action(name: str, action: object) -> str:
    """As a spreadsheet's cell has it. In a table, `action` says which of the system's it is."""
    if isinstance(action, dict):
        keys = dict(_flat(action))
        name = name or keys.pop("name", "") or keys.pop("nom", "")
        action = " ".join([keys.pop("action", ""), *(f"{k}={v}" for k, v in keys.items())])
    return f"{name}: {action}" if name else str(action)
