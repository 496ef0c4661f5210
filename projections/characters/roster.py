"""Lists of characters, each with the figures that a viewer may know."""

from collections.abc import Iterable
from dataclasses import dataclass

from edad.ledger.core.state.characters import Character
from edad.projections.characters.figures import worth_of
from edad.projections.view import View

_ROLES = ("pc", "npc", "model")


@dataclass(frozen=True)
class Member:
    """The figures are None when the viewer may not read the sheet."""

    character: Character
    hp: int | None = None
    max_hp: int | None = None
    karma: int | None = None
    worth: int | None = None

    def to_json(self) -> dict[str, object]:
        c = self.character
        facts = {"role": c.role, "player": c.player, "status": c.status, "down": c.down}
        worth = {} if self.worth is None else {"worth": self.worth}
        return {**facts, **worth, "hp": self.hp, "max_hp": self.max_hp, "karma": self.karma}


def party(view: View) -> list[Member]:
    return members_of(view, view.state.player_characters())


def roster(view: View, *, everyone: bool = False) -> list[Member]:
    """Those in play, or with `everyone` the fallen and the retired too."""
    in_play = (c for c in view.state.on_stage() if c.status == "active" and not c.off_stage)
    return members_of(view, view.state.everyone() if everyone else in_play)


def members_of(view: View, characters: Iterable[Character]) -> list[Member]:
    state, sheets = view.state, view.system.sheets
    return [
        Member(c, sheets.hp(state, c), sheets.max_hp(state, c), c.karma, worth_of(state, c))
        if c.known
        else Member(c)
        for c in sorted(characters, key=lambda c: _ROLES.index(c.role))
    ]
