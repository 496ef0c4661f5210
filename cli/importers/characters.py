"""Character sheets, from a spreadsheet or from TOML, for any system."""

import re
from contextlib import suppress
from functools import cached_property, partial
from typing import cast

from edad.cli.files.cells import is_unknown, read_number
from edad.cli.files.reading import Source
from edad.cli.files.tables import Row, read_table
from edad.cli.importers.columns import Columns, Faults, Hints, Layout, placed
from edad.cli.importers.plan import Plan
from edad.cli.importers.toml_sheets import is_toml, toml_tables
from edad.cli.output import Columns as Listing
from edad.ledger.campaign import Campaign
from edad.ledger.characters.commands import allowed_name
from edad.ledger.characters.state import Role
from edad.ledger.decision import Decision
from edad.ledger.dice.faces import Dice
from edad.ledger.imports.commands import ImportCharacters, Sheet
from edad.ledger.imports.earlier import earlier_commands
from edad.ledger.keys import is_yes
from edad.ledger.messages import Message
from edad.ledger.names import clean_name, fold, labelled, pick_word, spelled
from edad.ledger.numbers import is_whole, whole
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.state import State
from edad.ledger.store.snapshots import copy_state
from edad.ledger.systems import load_system

COLUMNS = ("name", "player", "role", "npc", "karma", "feats", "items", "notes")
MOST_ROWS = 50_000
_ROLES = labelled("import.role", ("pc", "npc", "model"))
_MOST_LISTED = 30


def plan_characters(campaign: Campaign, source: Source, name: str, hints: Hints) -> Plan:
    layout, state = Layout("characters", COLUMNS, hints), campaign.state()
    if is_toml(source):
        tables = list(toml_tables(source, layout))
    else:
        tables = [read_table(source, layout.score, hints.sheet)]
    if (rows := sum(len(table.rows) for table in tables)) > MOST_ROWS:
        raise Refusal("import.too-many-rows", file=source.label, most=MOST_ROWS)
    seen: set[str] = set()
    sheets = [s for table in tables for s in _Reader(Columns(table, layout), state, seen).sheets()]
    # One who was imported and then renamed is still the same character.
    earlier = earlier_commands(campaign.stream, ImportCharacters)
    taken = {fold(sheet.name) for command in earlier for sheet in command.sheets}
    taken |= {fold(character.name) for character in state.everyone()}
    new = tuple(sheet for sheet in sheets if fold(sheet.name) not in taken)
    warnings = list(dict.fromkeys(warning for table in tables for warning in table.warnings))
    if kept := [sheet.name for sheet in sheets if fold(sheet.name) in taken]:
        warnings.append(Message("import.sheets-kept", names=_some(kept)))
    listed = [(s.name, s.player or Message(f"word.{s.role}")) for s in new[:_MOST_LISTED]]
    return Plan(
        ImportCharacters(file=name, sheets=new),
        len(new),
        rows - len(new),
        [Listing([*listed, ["…"]] if new[_MOST_LISTED:] else listed)],
        {"characters": [sheet.name for sheet in new]},
        warnings,
    )


def _some(names: list[str]) -> list[str]:
    return [*names[:_MOST_LISTED], "…"] if names[_MOST_LISTED:] else names


class _Reader:
    """Any column that is not one of COLUMNS is a key of the system's sheets."""

    def __init__(self, columns: Columns, state: State, seen: set[str]) -> None:
        self._columns = columns
        self._state = state
        self._system = load_system(state.system)
        self._seen = seen

    def sheets(self) -> list[Sheet]:
        columns = self._columns
        columns.expect("name")
        self._check_keys()
        return columns.each(self._sheet)

    def _check_keys(self) -> None:
        """An unknown title is one fault, and not one in each row. Mere prose is left out."""
        columns, faults = self._columns, []
        titles = list(columns.others.values())
        left_out = [columns.at["notes"]] if "notes" in columns.at else []
        for index, title in list(columns.others.items()):
            try:
                if titles.count(title) > 1:
                    raise Refusal("input.key-twice", key=title)
                self._check_key(title)
            except Refusal as refusal:
                if refusal.message.key == "input.unknown-key" and self._is_prose(index):
                    left_out.append(index)
                    del columns.others[index]
                    continue
                column = columns.table.title(index)
                place = Message("import.at-column", file=columns.table.label, column=column)
                faults += [placed(refusal, place), Refusal("import.name-column", column=column)]
        if faults:
            raise Faults(faults)
        rows = columns.table.rows
        if filled := [i for i in left_out if any(columns.text(row, i) for row in rows)]:
            columns.warn("import.columns-left-out", columns=tuple(map(columns.table.title, filled)))

    def _is_prose(self, index: int) -> bool:
        cells = (self._columns.text(row, index) for row in self._columns.table.rows)
        return not self._columns.is_hinted(index) and not any(map(is_whole, cells))

    def _check_key(self, title: str) -> None:
        try:
            stats, ranks = self._system.read_sheet(self._state, {title: "1"})
        except Refusal as refusal:
            # Any other refusal is of the trial value.
            if "key" in refusal.message.values:
                raise
            return
        # "Sag" is short for "Sagesse", but "PV" is not for "PV raciaux".
        labels = self._system.labels("stat", *stats) | self._system.labels("skill", *ranks)
        names = [name for name, _ in spelled(labels)]
        longer = [name for name in names if fold(name).startswith(fold(title) + " ")]
        if longer and fold(title) not in map(fold, names):
            raise Refusal("import.only-begins", whole=longer[0])

    def _sheet(self, row: Row) -> Sheet:
        columns = self._columns
        name = columns.needed(row, "name", self._name)
        role = columns.read(row, "role", partial(pick_word, "kind", labels=_ROLES)) or "pc"
        if columns.read(row, "npc", lambda cell: fold(cell) == "x" or is_yes(cell, "NPC")):
            role = "npc"
        keys = self._keys(row)
        if (karma := columns.read(row, "karma", _value)) is not None:
            keys["karma"] = str(columns.read(row, "karma", lambda _: whole(karma, "karma")))
        elif "karma" in columns.at and role == "pc":
            columns.warn("import.usual-karma", name=name)
        player = columns.read(row, "player", lambda c: None if is_unknown(c) else clean_name(c))
        if player and role != "pc":
            raise columns.fault(row, "player", Refusal("import.player-for-npc", player=player))
        sheet = Sheet(
            name=name,
            role=cast(Role, role),
            player=player,
            keys=keys,
            feats=columns.read(row, "feats", self._feats) or (),
            items=columns.read(row, "items", _listed) or (),
        )
        columns.read(row, "items", lambda _: self._try(sheet))
        return sheet

    @cached_property
    def _trial(self) -> Decision:
        command = ImportCharacters(file="", sheets=())
        return Decision(copy_state(self._state), command, Dice(), entry="", request="")

    def _try(self, sheet: Sheet) -> None:
        """A system checks an item only by equipping it. A game rule waits for `--force`."""
        with suppress(RuleBroken):
            sheet.add(self._trial)

    def _name(self, cell: str) -> str:
        name = allowed_name(cell.replace("’", "'"))
        if fold(name) in self._seen:
            raise Refusal("import.name-twice", name=name)
        self._seen.add(fold(name))
        return name

    def _keys(self, row: Row) -> dict[str, str]:
        columns = self._columns
        values = {index: columns.read(row, index, _value) for index in columns.others}
        keys = {columns.others[index]: value for index, value in values.items() if value}
        try:
            self._system.read_sheet(self._state, keys)
        except Refusal as refusal:
            # The column at fault is the first whose addition gives the same refusal.
            for index, title in columns.others.items():
                upto = {t: keys[t] for i, t in columns.others.items() if i <= index and t in keys}
                try:
                    self._system.read_sheet(self._state, upto)
                except Refusal as same:
                    if title in keys and same.message.key == refusal.message.key:
                        raise columns.fault(row, index, same) from None
            raise
        return keys

    def _feats(self, cell: str) -> tuple[str, ...]:
        return tuple(self._feat(text) for text in _listed(cell))

    def _feat(self, text: str) -> str:
        try:
            self._system.read_feat(self._state, text)
        except Refusal:
            # As a sheet shows it: "Weapon handling (axe)".
            with suppress(Refusal):
                typed = re.sub(r"\s*\((.*)\)$", r":\1", text)
                self._system.read_feat(self._state, typed)
                return typed
            raise
        return text


def _value(cell: str) -> str | None:
    """As it would be typed after KEY=. What is no number is for the system to judge."""
    if not cell.strip("-–—"):
        return None
    try:
        return str(read_number(cell))
    except Refusal as refusal:
        if refusal.message.key != "file.not-number":
            raise
        return cell


def _listed(cell: str) -> tuple[str, ...]:
    parts = (" ".join(part.replace("’", "'").split()) for part in re.split(r"[,;|\n]", cell))
    return tuple(part for part in parts if not is_unknown(part))
