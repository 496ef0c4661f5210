"""What the rest of an entry changes in how one of its events is told."""

from edad.ledger.messages import Message
from edad.projections.narration.narrator import Narrator


def is_batch_twin(t: Narrator, who: str) -> bool:
    """A batch is told once, by its first member. An encounter's are told by its fight alone."""
    told = 0 if t.all_of("encounter.started") else 1
    return any(who in batch.members[told:] for batch in t.all_of("character.batch-made"))


def is_new(t: Narrator, who: str) -> bool:
    return is_import(t) or any(added.who == who for added in t.all_of("character.added"))


def is_handover(t: Narrator) -> bool:
    """What changes hands is told once, and not for each sheet."""
    return bool(t.all_of("character.goods-handed-over"))


def is_import(t: Narrator) -> bool:
    """Each row of a file is told on a line of its own."""
    return bool(t.all_of("import.rows-imported"))


def with_balance(change: object, now: object) -> object:
    return change if now is None else Message("told.now", change=change, now=now)


def movement_reason(book: str, kind: str, reason: str | None) -> object:
    name = Message(f"{book}.kind.{kind}")
    return Message("told.labelled", label=name, text=reason) if reason else name
