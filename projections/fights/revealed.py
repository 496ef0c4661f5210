"""A player's frame, with the hit points of a revealed fight."""

from dataclasses import replace

from edad.ledger.core.state.campaign import State
from edad.projections.fights.frames import FighterFrame, Frame


def with_hit_points(frame: Frame, known: State) -> Frame:
    """`known` is the GM's state at the same moment. Nothing else is taken from it."""
    sheets = frame.system.sheets

    def opened(fighter: FighterFrame) -> FighterFrame:
        sheet = known.character(fighter.id)
        hp, max_hp = sheets.hp(known, sheet), sheets.max_hp(known, sheet)
        return fighter._replace(hp=hp, max_hp=max_hp, temp_hp=sheet.temp_hp)

    return replace(frame, fighters={name: opened(f) for name, f in frame.fighters.items()})
