"""The one place where karma moves. Any spend may take it below zero."""

from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.decision import Decision
from edad.ledger.core.state.characters import Character
from edad.ledger.karma.events import KarmaMoved, Kind


def move(
    d: Decision,
    character: Character,
    kind: Kind,
    amount: int,
    *,
    reason: str | None = None,
    what: str | None = None,
    audience: Audience | None = None,
) -> None:
    audience = audience or character.audience
    hidden = audience == GM and character.role == "pc"
    moved = KarmaMoved(
        who=character.id, kind=kind, amount=amount, reason=reason, what=what, hidden=hidden
    )
    d.emit(moved, audience)
    # A player is warned by the balance that they know.
    balance = character.karma - (0 if d.sender == GM else character.hidden_karma)
    if amount < 0 and balance < 0:
        d.warn("karma.debt", name=character.name, balance=balance)
