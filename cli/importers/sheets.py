"""Reads each row of a table as a character's sheet."""

import re
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from typing import cast

from edad.cli.files.cells import is_unknown
from edad.cli.files.tables import Row
from edad.cli.importers.columns import Columns
from edad.cli.importers.layout import says
from edad.cli.importers.sheet_actions import ActionColumns
from edad.cli.importers.sheet_keys import KeyColumns, as_typed
from edad.cli.importers.speakers import citable
from edad.ledger.characters.commands import allowed_name
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Dice
from edad.ledger.core.keys import is_yes
from edad.ledger.core.names import clean_name, labelled, normalise, pick_word
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Role
from edad.ledger.core.system import load_system
from edad.ledger.imports.commands import ImportCharacters, Sheet, SheetAction
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.store.snapshots import copy_state

COLUMNS = ("name", "player", "role", "npc", "karma", "feats", "items", "notes")
_ROLES = labelled("import.role", ("pc", "npc", "model"))


class SheetReader:
    """Any column that is not one of COLUMNS is a key of the system's sheets."""

    def __init__(self, columns: Columns, state: State, seen: set[str]) -> None:
        self._columns = columns
        self._state = state
        self._system = load_system(state.system)
        self._actions = ActionColumns(columns, self._system)
        self._keys = KeyColumns(columns, state)
        self._seen = seen

    def sheets(self) -> list[Sheet]:
        columns = self._columns
        columns.expect("name")
        self._keys.check()
        return columns.each(self._sheet)

    def _sheet(self, row: Row) -> Sheet:
        columns = self._columns
        name = columns.needed(row, "name", self._name)
        role = columns.read(row, "role", partial(pick_word, "kind", labels=_ROLES))
        player = columns.read(
            row, "player", lambda c: None if is_unknown(c) else clean_name(citable(c))
        )
        if player and says(player, "characters", "nobody") and role != "pc":
            player, role = None, role or "npc"
        role = role or "pc"
        if columns.read(row, "npc", lambda cell: normalise(cell) == "x" or is_yes(cell, "NPC")):
            role = "npc"
        keys = self._keys.read(row)
        if (karma := columns.read(row, "karma", as_typed)) is not None:
            keys["karma"] = str(columns.read(row, "karma", lambda _: whole(karma, "karma")))
        elif "karma" in columns.at and role == "pc":
            columns.warn("import.usual-karma", name=name)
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
        saved = {index: self._actions.read(row, index) for index in self._actions.names}
        self._try(row, sheet, saved)
        return sheet.model_copy(update={"saved": tuple(chain(*saved.values()))})

    @cached_property
    def _trial(self) -> Decision:
        command = ImportCharacters(file="", sheets=())
        return Decision(copy_state(self._state), command, Dice(), entry="", request="")

    def _try(self, row: Row, sheet: Sheet, saved: dict[int, list[SheetAction]]) -> None:
        """Only adding an item or an action checks it. A game rule waits for `--force`."""
        if not (sheet.items or any(saved.values())):
            return
        column: str | int = "items"
        try:
            with suppress(RuleBroken):
                character = sheet.add(self._trial)
                for index, actions in saved.items():
                    column = index
                    for action in actions:
                        action.add(self._trial, character)
        except Refusal as refusal:
            raise self._columns.fault(row, column, refusal) from None

    def _name(self, cell: str) -> str:
        name = allowed_name(citable(cell.replace("’", "'")))
        if citable(cell) != cell:
            self._columns.warn("import.name-changed", written=cell, name=name)
        if normalise(name) in self._seen:
            raise Refusal("import.name-twice", name=name)
        self._seen.add(normalise(name))
        return name

    def _feats(self, cell: str) -> tuple[str, ...]:
        return tuple(self._feat(text) for text in _listed(cell))

    def _feat(self, text: str) -> str:
        try:
            self._system.sheets.read_feat(self._state, text)
        except Refusal:
            # As a sheet shows it: "Weapon handling (axe)".
            with suppress(Refusal):
                typed = re.sub(r"\s*\((.*)\)$", r":\1", text)
                self._system.sheets.read_feat(self._state, typed)
                return typed
            raise
        return text


def _listed(cell: str) -> tuple[str, ...]:
    parts = (" ".join(part.replace("’", "'").split()) for part in re.split(r"[,;|\n]", cell))
    return tuple(part for part in parts if not is_unknown(part))
