"""The parts of a live page, each made from one viewer's own view."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, Template

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.lookup import characters_of
from edad.ledger.core.parts.fights import FightRules
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.core.system import System
from edad.ledger.messages import Message
from edad.projections.characters import wording
from edad.projections.characters.sheet import sheet_of
from edad.projections.characters.wording import standing_of
from edad.projections.fights.frames import Frame, Move, frame_of
from edad.projections.narration.narrator import aside
from edad.projections.narration.story import chapter_title
from edad.projections.pages.render import environment
from edad.projections.story.log import LogEntry
from edad.projections.view import View

_TEMPLATES = Path(__file__).parent / "templates"
_PANELS = {
    "gm": ("heading", "party", "fight", "tools"),
    "player": ("heading", "fight", "dice", "sheets"),
    "table": ("heading", "party", "fight"),
}
_PURCHASES = ("skill", "feat", "attribute", "power")
# How the events of `init`, `undo`, `reveal` and `seal` begin.
_FOR_GOOD = ("story.campaign", "entry.undone", "entry.revealed", "entry.sealed")


def role_of(viewer: Audience) -> str:
    return viewer if viewer in (GM, TABLE) else "player"


@cache
def _templates(language: str) -> Environment:
    templates = environment(language, _TEMPLATES)
    templates.auto_reload = False
    helpers = (aside, chapter_title, standing_of, _button_words, _key_names, _undoable)
    templates.globals.update({helper.__name__.strip("_"): helper for helper in helpers})
    templates.globals["wording"] = wording
    templates.globals["purchases"] = [(kind, Message(f"word.{kind}")) for kind in _PURCHASES]
    return templates


@cache
def template(name: str, language: str) -> Template:
    return _templates(language).get_template(name)


def _button_words(move: Move, target: str | None = None) -> list[str]:
    fight, command, *arguments = move.words(target)
    return [fight, command, "--", *arguments]


def _key_names(system: System, move: Move) -> list[object]:
    action = Action(entry="", actor="", verb=move.verb or "", keys=move.keys)
    return system.fights.key_names(system, action)


def _undoable(entry: LogEntry) -> bool:
    return not any(record.kind.startswith(_FOR_GOOD) for record in entry.records)


def _moves_by_name(frame: Frame, may_move: Callable[[Move], bool]) -> dict[str | None, list[Move]]:
    """`next` comes first, so that its button keeps its place, then those who are waited for."""
    awaited = [None, *frame.may_act, *(action.target for action in reversed(frame.stack))]

    def rank(move: Move) -> int:
        return awaited.index(move.who) if move.who in awaited else len(awaited)

    found: dict[str | None, list[Move]] = {}
    for move in sorted(filter(may_move, frame.moves), key=rank):
        found.setdefault(move.who, []).append(move)
    return found


def panels(view: View, language: str) -> dict[str, str]:
    state, system, role = view.state, view.system, role_of(view.viewer)
    own = characters_of(state, view.viewer)
    names = {character.name for character in own}
    frame = frame_of(state) if state.open_fight else None
    active = [c for c in state.on_stage() if c.status == "active"]
    values: dict[str, Any] = {
        "role": role,
        "state": state,
        "system": system,
        "frame": frame,
        "moves": _moves_by_name(frame, lambda m: role == GM or m.who in names) if frame else {},
        "may_wait": type(system.fights).wait is not FightRules.wait,
        "own": own,
        "party": state.player_characters(),
        "npcs": [c for c in active if c.role == "npc" and c.known],
        "models": [c for c in active if c.role == "model" and c.known],
        "sheet_of": lambda character: sheet_of(state, system, character),
        "blank": Character("", ""),
    }
    return {name: template(f"{name}.html", language).render(values) for name in _PANELS[role]}
