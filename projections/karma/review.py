"""The karma review of an adventure, a session or the whole campaign."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction

from edad.ledger.core.audience import GM
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.providence import Pool
from edad.ledger.messages import Message
from edad.projections.affinity.changes import AffinityChange, affinity_changes
from edad.projections.characters.statements import Movement, movements_within
from edad.projections.karma.awards import Award, award_of, rounded
from edad.projections.karma.rerolls import Reroll, rerolls_within
from edad.projections.story.chapters import Chapter, chapters_within
from edad.projections.view import View


@dataclass
class Account:
    """One character's karma and providence over the stretch that is reviewed."""

    character: Character
    opening: int
    sessions: int
    opening_pools: dict[str, Pool]
    gains: Counter[str] = field(default_factory=Counter)
    spends: Counter[str] = field(default_factory=Counter)
    movements: list[Movement] = field(default_factory=list)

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
        amounts = [m.amount for m in self.movements if m.book == "providence" and m.subject == cult]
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
            "sessions": self.sessions,
            "gains": dict(self.gains),
            "spends": dict(self.spends),
            "bonuses": len(self.bonuses),
            "providence": pools,
        }


@dataclass(frozen=True)
class Review:
    title: object
    after: int
    upto: int
    sessions: list[Chapter]
    awards: list[Award]
    accounts: list[Account]
    # The state at the close, which names everyone.
    state: State
    for_gm: bool
    rerolls: list[Reroll]
    affinities: list[AffinityChange]

    def reroll_tally(self) -> Message | None:
        """How many of the party's failures a reroll turned."""
        party = {account.character.id for account in self.accounts}
        tried = [r for r in self.rerolls if r.who in party and r.result in ("turned", "failed")]
        turned = sum(reroll.result == "turned" for reroll in tried)
        return Message("review.rerolls.tally", count=len(tried), turned=turned) if tried else None

    def to_json(self) -> dict[str, object]:
        awards = self.awards
        reckonings = [award.reckoning for award in awards if award.reckoning]
        sources = [
            {"name": self.state.character(foe.who).name, "worth": foe.worth, "spent": foe.spent}
            for reckoning in reckonings
            for foe in reckoning.foes
        ]
        stated = [
            {"entry": m.entry, "amount": m.amount, "reason": m.reason}
            for award in awards
            for m in award.stated
        ]
        rounding = sum((award.rounding for award in awards), Fraction(0))
        return {
            "title": Message("told.text", text=self.title),
            "over": all(award.adventure.over for award in awards),
            "against": sum(r.against for r in reckonings) if self.for_gm else None,
            "foes": sources,
            "stated": stated,
            "share": sum(award.share or 0 for award in awards),
            "rounding": rounded(rounding) if self.for_gm else None,
            "sessions": len(self.sessions),
            "characters": {account.character.name: account.to_json() for account in self.accounts},
            "rerolls": [reroll.to_json() for reroll in self.rerolls],
            "affinities": [change.to_json() for change in self.affinities],
        }


def review(view: View, chapter: Chapter | None) -> Review:
    """With no chapter, of the whole campaign."""
    after, upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
    opening, closing = view.state_at(after), view.state_at(upto)
    moved = movements_within(view, after, upto)
    forecasts = chapter is not None and chapter.kind == "adventure"
    awards = []
    with view.progress(upto - after) as advance:
        for adventure in chapters_within(view, "adventure", after, upto):
            if (adventure.upto <= upto and adventure.over) or forecasts:
                awards.append(award_of(view, adventure, closing))
                advance(adventure.upto - after)
    accounts = {
        character.id: _open_account(character, opening)
        for character in closing.on_stage()
        if character.role == "pc"
    }
    for movement in moved:
        if account := accounts.get(movement.who or ""):
            _enter(account, movement)
    shown = [
        a for a in accounts.values() if a.character.status == "active" or a.movements or a.sessions
    ]
    sessions = chapters_within(view, "session", after, upto)
    title = chapter.title if chapter else closing.name
    return Review(
        title,
        after,
        upto,
        sessions,
        awards,
        shown,
        closing,
        for_gm=view.viewer == GM,
        rerolls=rerolls_within(view, after, upto, closing),
        affinities=affinity_changes(moved, opening, closing),
    )


def _open_account(character: Character, opening: State) -> Account:
    before = opening.find(character.id)
    session = opening.open_session
    # A session that was already under way is one of those reviewed.
    under_way = session is not None and character.id in session.present
    sessions = character.sessions - (before.sessions if before else 0) + under_way
    pools = {cult: replace(pool) for cult, pool in before.pools.items()} if before else {}
    return Account(character, before.karma if before else 0, sessions, pools)


def _enter(account: Account, movement: Movement) -> None:
    account.movements.append(movement)
    if movement.book != "karma":
        return
    if movement.kind == "start":
        account.opening += movement.amount
    elif movement.amount > 0:
        account.gains[movement.kind] += movement.amount
    elif movement.amount < 0:
        account.spends[movement.kind] -= movement.amount
