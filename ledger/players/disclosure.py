"""Which refusals and warnings a player may read.

The rules decide on the GM's state, so what they say may quote a secret. A player is told what the
same command meets on the state that they know.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state

# These rest only on who is in the fight and up, or on rolls and entries that the reader sees.
_PUBLIC = {
    *(f"fight.{key}" for key in ("is-down", "target-down", "not-in", "nobody-up")),
    *(f"entry.{key}" for key in ("too-late", "session-closed", "already-undone", "out-of-reach")),
    *(f"entry.{key}" for key in ("no-roll", "no-roll-there", "which-roll")),
}


class NotKnown(Exception):
    """The rules have read something that the viewer does not know."""


class _Stranger(Character):
    """An NPC of whom the viewer knows the name, and nothing of the sheet."""

    def __getattribute__(self, name: str) -> Any:
        if name in ("stats", "ranks", "feats", "items", "goods"):
            raise NotKnown(name)
        return super().__getattribute__(name)


class _SomeKeys(dict[str, str]):
    """The keys of a stranger's action, of which the viewer has only the public ones."""

    def __missing__(self, key: str) -> str:
        raise NotKnown(key)


def _guarded(known: State) -> State:
    """A copy in which a secret raises NotKnown, where it would otherwise read as blank."""
    state = copy_state(known)
    strangers = {c.id: c for c in state.on_stage() if not c.known}
    for id, c in strangers.items():
        state.characters[id] = _Stranger(**{f.name: getattr(c, f.name) for f in fields(c)})
    if fight := state.fight:
        fight.stack = [
            a.model_copy(update={"keys": _SomeKeys(a.keys)}) if a.actor in strangers else a
            for a in fight.stack
        ]
    return state


@dataclass
class Foresight:
    """What a command meets on a viewer's state, until it comes to a secret."""

    refusal: Message | None = None
    warnings: list[Message] = field(default_factory=list)


def foresee(known: State, viewer: Audience, command: Command) -> Foresight:
    """`known` is the viewer's state, which is left as it is."""
    d = Decision.rehearsal(_guarded(known), command, viewer)
    # A reroll is paid for in front of those who saw the roll.
    d.resolved["audience"] = [TABLE]
    try:
        command.decide(d)
    except Refusal as refusal:
        return Foresight(refusal.message)
    except NotKnown:
        pass
    return Foresight(warnings=d.warnings)


def readable_refusal(
    refusal: Refusal, viewer: Audience, foresight: Callable[[], Foresight] = Foresight
) -> Message | None:
    """Give a `foresight` only for the viewer's own command: another's may itself hold secrets."""
    if viewer == GM:
        return refusal.message
    public = refusal.message if refusal.message.key in _PUBLIC else None
    # The viewer's own comes first, as it has the names that they know.
    return foresight().refusal or public


def readable_warnings(warnings: list[Message], foresight: Callable[[], Foresight]) -> list[Message]:
    keys = {warning.key for warning in warnings}
    return [warning for warning in foresight().warnings if warning.key in keys] if keys else []
