"""The one place where providence moves. Neither part of a pool is ever below zero."""

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import pick
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.providence import Pool
from edad.ledger.providence.events import Kind, ProvidenceMoved
from edad.ledger.refusal import Refusal


def find_cult(d: Decision, text: str) -> str:
    cults = [(name, name) for name in d.state.cults]
    [cult] = d.resolve(f"cult:{text}", lambda: [pick("cult", text, cults)])
    return pick("cult", cult, [pair for pair in cults if pair[0] == cult])


def pool_of(character: Character, cult: str) -> Pool:
    return character.pools.get(cult, Pool())


def move(
    d: Decision,
    character: Character,
    cult: str,
    kind: Kind,
    amount: int,
    *,
    hidden: bool = False,
    reason: str | None = None,
) -> None:
    pool = pool_of(character, cult)
    if (held := pool.hidden if hidden else pool.known) + amount < 0:
        key = "providence.hidden-short" if hidden else "providence.known-short"
        raise Refusal(key, name=character.name, cult=cult, held=held, needed=-amount)
    moved = ProvidenceMoved(
        who=character.id, cult=cult, kind=kind, amount=amount, hidden=hidden, reason=reason
    )
    d.emit(moved, GM if hidden else character.audience)


def spend_as_god(
    d: Decision, character: Character, cult: str, kind: Kind, cost: int, reason: str | None = None
) -> None:
    """Hidden points go first."""
    pool = pool_of(character, cult)
    if cost > pool.total:
        raise Refusal(
            "providence.short", name=character.name, cult=cult, held=pool.total, needed=cost
        )
    from_hidden = min(cost, pool.hidden)
    for amount, hidden in ((from_hidden, True), (cost - from_hidden, False)):
        if amount:
            move(d, character, cult, kind, -amount, hidden=hidden, reason=reason)


def reward(d: Decision, character: Character, cult: str, precepts: int, adventure: str) -> None:
    gain = max(0, d.system.sheets.bonus(character, "wis")) + precepts
    if gain := max(gain, -pool_of(character, cult).known):
        move(d, character, cult, "award", gain, reason=adventure)
