"""What a correction does to the balances, which no event of its own states."""

from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import Narrator, sentence


def moved_balances(
    before: State, after: State, system: System, narrator: Narrator | None = None
) -> list[Message]:
    """The balances that a correction moved, less those that its own events have told."""
    moved = []
    for now in after.on_stage():
        if (was := before.find(now.id)) is None:
            continue
        balances = [
            ("karma.moved", "told.karma.change", "", was.karma, now.karma),
            ("character.hp-changed", "told.character.hp", "", -was.wounds, -now.wounds),
        ]
        for cult in {**was.pools, **now.pools}:
            old, new = (c.pools[cult].total if cult in c.pools else 0 for c in (was, now))
            balances.append(("providence.moved", "told.providence.change", cult, old, new))
        for kind, key, cult, old, new in balances:
            told = narrator.all_of(kind) if narrator and narrator.now else []
            if old != new and all(event.who != now.id for event in told):
                change = Message(key, who=now.name, cult=cult, amount=new - old)
                balance = system.sheets.hp(after, now) if kind == "character.hp-changed" else new
                moved.append(sentence(Message("told.now", change=change, now=balance)))
    return moved


def in_all(moved: list[Message]) -> Message:
    return Message("told.entry.in-all", text=Joined(moved))
