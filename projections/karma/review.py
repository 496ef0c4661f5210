"""The karma review of an adventure, a session or the whole campaign."""

from dataclasses import dataclass
from fractions import Fraction

from edad.ledger.core.audience import GM
from edad.ledger.core.state.campaign import State
from edad.ledger.messages import Message
from edad.projections.affinity.changes import AffinityChange, affinity_changes
from edad.projections.characters.movements import movements, totals
from edad.projections.karma.accounts import Account, open_account
from edad.projections.karma.amendments import amendments_since, came_later
from edad.projections.karma.awarding import awards_of
from edad.projections.karma.awards import Award, rounded
from edad.projections.karma.findings import Finding, findings
from edad.projections.karma.rerolls import Reroll, RerollResult, reroll_results, told_rerolls
from edad.projections.karma.statements import in_context
from edad.projections.story.attendance import attendance
from edad.projections.story.chapters import Chapter, chapters, chapters_within
from edad.projections.tables.queries import within
from edad.projections.tables.schema import links
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


@dataclass(frozen=True)
class Review:
    # None for the whole campaign.
    chapter: Chapter | None
    after: int
    upto: int
    sessions: list[Chapter]
    awards: list[Award]
    accounts: list[Account]
    # The state at the close, which names everyone.
    state: State
    for_gm: bool
    # A brief review has only those of failures.
    results: list[RerollResult]
    rerolls: list[Reroll]
    affinities: list[AffinityChange]
    findings: list[Finding]

    @property
    def title(self) -> object:
        return self.chapter.title if self.chapter else self.state.name

    @property
    def left_out(self) -> list[str]:
        ids = dict.fromkeys(who for award in self.awards for who in award.left_out)
        return [self.state.character(who).name for who in ids]

    def is_unpaid(self, who: str) -> bool:
        """Left out of an award, and given nothing since."""
        return any(who in a.left_out and a.left_out[who].made_good <= 0 for a in self.awards)

    def reroll_tally(self) -> Message | None:
        """How many of the party's failures a reroll turned."""
        party = {account.character.id for account in self.accounts}
        tried = [r for r in self.results if r.who in party and r.result in ("turned", "failed")]
        turned = sum(reroll.result == "turned" for reroll in tried)
        return Message("review.rerolls.tally", count=len(tried), turned=turned) if tried else None

    def to_json(self) -> dict[str, object]:
        awards = self.awards
        reckonings = [award.reckoning for award in awards if award.reckoning]
        sources = [
            {"name": award.names()[foe.who], "worth": foe.worth, "spent": foe.spent}
            for award in awards
            for foe in award.foes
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
            "by_attendance": any(award.attendance for award in awards),
            "left_out": self.left_out,
            "findings": [finding.to_json() for finding in self.findings],
            "sessions": len(self.sessions),
            "characters": {account.character.name: account.to_json() for account in self.accounts},
            "rerolls": [reroll.to_json() for reroll in self.rerolls],
            "affinities": [change.to_json() for change in self.affinities],
        }


def review(view: View, chapter: Chapter | None, *, brief: bool = False) -> Review:
    """With no chapter, of the whole campaign.

    A `brief` one has all the sums, but no `rerolls`, and no `movements` in its accounts.
    """
    after, upto = (chapter.after, chapter.upto) if chapter else (0, view.position)
    opening, closing = view.state_at(after), view.state_at(upto)
    played = chapters(view, "session")
    sessions = [session for session in played if session.overlaps(after, upto)]
    inside = within(table, after, upto)
    if brief:
        results = reroll_results(view, after, upto, ~links.c.success)
        rerolls, moved = [], movements(view, inside, table.c.book == "affinity")
    else:
        results = reroll_results(view, after, upto)
        rerolls = told_rerolls(view, closing, results)
        moved = in_context(movements(view, inside), sessions, rerolls)
    amendments, attended = amendments_since(view, after), attendance(view, played)
    forecasts = chapter is not None and chapter.kind == "adventure"
    adventures = chapters_within(view, "adventure", after, upto)
    adventures = [one for one in adventures if (one.upto <= upto and one.over) or forecasts]
    awards = awards_of(view, adventures, closing, amendments, attended)
    accounts = {
        c.id: open_account(c, view.state.character(c.id), opening, attended[c.id].arrival)
        for c in closing.on_stage()
        if c.role == "pc"
    }
    for total in totals(view, inside):
        if account := accounts.get(total.who or ""):
            account.enter(total)
    for movement in () if brief else moved:
        if account := accounts.get(movement.who or ""):
            account.movements.append(movement)
    for movement in came_later(amendments, after, upto):
        if account := accounts.get(movement.who or ""):
            account.amendments.append(movement)
    shown = [
        a for a in accounts.values() if a.character.plays or a.totals or a.amendments or a.sessions
    ]
    return Review(
        chapter,
        after,
        upto,
        sessions,
        awards,
        shown,
        closing,
        for_gm=view.viewer == GM,
        results=results,
        rerolls=rerolls,
        affinities=affinity_changes(moved, opening, closing),
        findings=findings(view, chapter, shown, awards, attended),
    )
