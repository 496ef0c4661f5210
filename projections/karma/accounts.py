"""One character's karma and providence over the stretch that is reviewed."""

from collections import Counter
from dataclasses import dataclass, field, replace

from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.providence import Pool
from edad.projections.characters.movements import Movement, Total


@dataclass
class Account:
    """`character` is as they were at the close, and `now` as the viewer knows them today."""

    character: Character
    now: Character
    opening: int
    sessions: int
    opening_pools: dict[str, Pool]
    # The entry that added them, when it is within the stretch.
    arrival: EntryId | None = None
    totals: list[Total] = field(default_factory=list)
    gains: Counter[str] = field(default_factory=Counter)
    spends: Counter[str] = field(default_factory=Counter)
    # A brief review leaves them out.
    movements: list[Movement] = field(default_factory=list)
    # What came after the stretch, about one of its entries.
    amendments: list[Movement] = field(default_factory=list)

    def enter(self, total: Total) -> None:
        self.totals.append(total)
        if total.book != "karma":
            return
        if total.kind == "start":
            self.opening += total.amount
        elif total.amount > 0:
            self.gains[total.kind] += total.amount
        elif total.amount < 0:
            self.spends[total.kind] -= total.amount

    @property
    def later(self) -> int:
        return sum(movement.amount for movement in self.amendments)

    @property
    def net_earnings(self) -> int:
        """The gains, less the wagers lost and what the GM took back, then or later."""
        # These are the price of a debt, and no reward.
        repaid = self.gains["disaster"] + self.gains["forced-reroll"]
        lost = self.spends["adjustment"] + self.spends["wager"]
        return self.gains.total() - repaid - lost + self.later

    @property
    def closing(self) -> int:
        return self.opening + self.gains.total() - self.spends.total()

    @property
    def karma_movements(self) -> list[Movement]:
        """Those that lead from the opening balance to the closing one."""
        return [m for m in self.movements if m.book == "karma" and m.kind != "start"]

    @property
    def bonuses(self) -> list[Movement]:
        return [movement for movement in self.karma_movements if movement.kind == "bonus"]

    def providence(self, cult: str) -> tuple[int, int]:
        """The points gained and spent."""
        amounts = [t.amount for t in self.totals if t.book == "providence" and t.subject == cult]
        return sum(a for a in amounts if a > 0), -sum(a for a in amounts if a < 0)

    def to_json(self) -> dict[str, object]:
        pools = {
            cult: {
                "opening": self.opening_pools.get(cult, Pool()).total,
                "earned": self.providence(cult)[0],
                "spent": self.providence(cult)[1],
                "closing": pool.total,
                "known": pool.known,
                "hidden": pool.hidden,
            }
            for cult, pool in self.character.pools.items()
        }
        return {
            "opening": self.opening,
            "earned": self.gains.total(),
            "spent": self.spends.total(),
            "closing": self.closing,
            "later": self.later,
            "amendments": [
                {"entry": m.entry, "amount": m.amount, "reason": m.reason, "hidden": m.hidden}
                for m in self.amendments
            ],
            "sessions": self.sessions,
            "gains": dict(self.gains),
            "spends": dict(self.spends),
            "bonuses": len(self.bonuses),
            "providence": pools,
        }


def open_account(character: Character, now: Character, opening: State, arrival: EntryId) -> Account:
    before = opening.find(character.id)
    session = opening.open_session
    # A session that was already under way is one of those reviewed.
    under_way = session is not None and character.id in session.present
    sessions = character.sessions - (before.sessions if before else 0) + under_way
    if before is None:
        return Account(character, now, 0, sessions, {}, arrival)
    pools = {cult: replace(pool) for cult, pool in before.pools.items()}
    return Account(character, now, before.karma, sessions, pools)
