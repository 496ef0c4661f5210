"""What is uneven in a review, in words, and what the GM can do about it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median_low
from typing import Literal, NamedTuple

from edad.ledger.core.audience import GM
from edad.ledger.core.offers import Offer
from edad.ledger.core.options import DISASTER_AT
from edad.ledger.core.parameters import field
from edad.ledger.core.state.characters import Character
from edad.ledger.karma.award import round_half_up
from edad.ledger.karma.commands import AdjustKarma, ForceReroll, GiveBonus, StrikeDisaster
from edad.ledger.messages import Joined, Message, typed
from edad.projections.karma.accounts import Account
from edad.projections.karma.awards import Award
from edad.projections.karma.bonuses import last_bonuses, since_bonus
from edad.projections.karma.standings import per_session
from edad.projections.story.attendance import Attendance
from edad.projections.story.chapters import Chapter
from edad.projections.view import View

DRY_SESSIONS = 3
# Earnings are uneven from this ratio to the party's median, if the gap would pay for a feat.
UNEVEN_RATIO = Fraction(3, 2)
UNEVEN_GAP = 5

Kind = Literal["left-out", "no-bonus", "in-debt", "earns-more", "earns-less"]
_REASON = field("reason", "text", required=True)


class Remedy(NamedTuple):
    """The offer is named in words. `line` is the same command, to type."""

    offer: Offer
    line: Joined


@dataclass(frozen=True)
class Finding:
    """Only the GM is given a remedy."""

    kind: Kind
    who: Character
    text: object
    remedy: Remedy | None

    def to_json(self) -> dict[str, object]:
        remedy = self.remedy and {"text": self.remedy.offer.name, "line": self.remedy.line}
        return {"kind": self.kind, "who": self.who.name, "text": self.text, "remedy": remedy}


def findings(
    view: View,
    chapter: Chapter | None,
    accounts: list[Account],
    awards: list[Award],
    attended: dict[str, Attendance],
) -> list[Finding]:
    """What held at the review's close, and has not been put right since."""
    playing = [a for a in accounts if view.state.character(a.character.id).plays]
    found = [
        *_left_out(playing, awards),
        *_uneven(chapter, accounts, playing, awards, attended),
        *_in_debt(view, playing),
        *_without_bonus(view, chapter, playing, attended),
    ]
    return found if view.viewer == GM else [replace(one, remedy=None) for one in found]


def _remedy(offer: Offer, who: Character, why: str = "to-give") -> Remedy:
    fields = offer.fields
    words = [typed(offer.deed), f'"{who.name}"' if " " in who.name else who.name]
    words += [str(fields["amount"])] if "amount" in fields else []
    reason = [Message(f"review.remedy.reason.{why}")] if offer.parameters else []
    about = [typed("--about"), fields["about"]] if fields.get("about") else []
    aimed = offer._replace(who=who.id, fields={"who": who.id, **fields})
    return Remedy(aimed, Joined([*words, *reason, *about]))


def _adjustment(who: Character, why: str, amount: int, chapter: Chapter | None) -> Remedy:
    name = Message(f"review.remedy.{why}", amount=amount)
    fields = {"amount": amount, "about": chapter and chapter.end_entry}
    offer = Offer(AdjustKarma, "karma adjust", None, name, fields, parameters=[_REASON])
    return _remedy(offer, who, why)


def _left_out(playing: list[Account], awards: list[Award]) -> Iterator[Finding]:
    for account in playing:
        who = account.now
        for award in awards:
            omission = award.left_out.get(who.id)
            if omission is None or (omission.made_good > 0 and not omission.owed):
                continue
            text = [Message("review.finding.left-out", name=who.name, title=award.adventure.name)]
            if omission.made_good:
                text.append(Message("review.finding.since", amount=omission.made_good))
            if award.reason:
                text.append(Message("review.reason", reason=award.reason))
            remedy = _adjustment(who, "share", omission.owed, award.adventure)
            yield Finding("left-out", who, Joined(text), remedy if omission.owed else None)


def _uneven(
    chapter: Chapter | None,
    accounts: list[Account],
    playing: list[Account],
    awards: list[Award],
    attended: dict[str, Attendance],
) -> Iterator[Finding]:
    # One session may hold the award of several.
    if chapter and chapter.kind == "session":
        return
    earnings = [_earnings(one, chapter, accounts, awards, attended) for one in playing]
    rated = [one for one in earnings if one.sessions]
    if not rated:
        return
    rate = median_low(Fraction(one.karma + one.owed, one.sessions) for one in rated)
    usual = per_session(rate.numerator, rate.denominator)
    for who, karma, owed, sessions in earnings:
        due = rate * sessions
        kind: Kind
        if karma - due >= UNEVEN_GAP and karma >= due * UNEVEN_RATIO:
            kind, gap = "earns-more", -round_half_up(karma - due)
        elif due - karma - owed >= UNEVEN_GAP and due >= (karma + owed) * UNEVEN_RATIO:
            kind, gap = "earns-less", round_half_up(due - karma - owed)
        else:
            continue
        text = Message("review.finding.never-came", name=who.name, karma=karma)
        if sessions:
            own = per_session(karma, sessions)
            text = Message(f"review.finding.{kind}", name=who.name, own=own, usual=usual)
        yield Finding(kind, who, text, _adjustment(who, "level", gap, chapter))


class _Earnings(NamedTuple):
    who: Character
    karma: int
    # For the awards that they were left out of, which is a finding already.
    owed: int
    sessions: int


def _earnings(
    account: Account,
    chapter: Chapter | None,
    accounts: list[Account],
    awards: list[Award],
    attended: dict[str, Attendance],
) -> _Earnings:
    """With those of the characters that this one replaces, who had the same player."""
    who = account.now
    former = (a for a in accounts if not a.now.plays and who.player and a.now.player == who.player)
    line = [account, *former]
    sessions = {
        session
        for one in (attended[a.character.id] for a in line)
        for session in (one.during(chapter.after, chapter.upto) if chapter else one.sessions)
    }
    owed = sum(award.left_out[who.id].owed for award in awards if who.id in award.left_out)
    return _Earnings(who, sum(a.net_earnings for a in line), owed, len(sessions))


def _in_debt(view: View, playing: list[Account]) -> Iterator[Finding]:
    for account in playing:
        who = account.now
        if account.closing >= 0 or who.karma >= 0:
            continue
        if who.karma <= DISASTER_AT.number(view.state):
            name = Message("review.remedy.disaster")
            fields = {"amount": -who.karma}
            offer = Offer(
                StrikeDisaster, "karma disaster", None, name, fields, parameters=[_REASON]
            )
        else:
            offer = Offer(ForceReroll, ForceReroll.deed, None, Message("review.remedy.reroll"))
        text = Message("karma.debt", name=who.name, balance=who.karma)
        yield Finding("in-debt", who, text, _remedy(offer, who))


def _without_bonus(
    view: View, chapter: Chapter | None, playing: list[Account], attended: dict[str, Attendance]
) -> Iterator[Finding]:
    bonuses = last_bonuses(view)
    for account in playing:
        who = account.now
        sessions = attended[who.id].during(0, chapter.upto if chapter else view.position)
        if (count := len(since_bonus(sessions, [bonuses[who.id]]))) >= DRY_SESSIONS:
            name = Message("review.remedy.bonus")
            offer = Offer(GiveBonus, "karma bonus", None, name, parameters=[_REASON])
            text = Message("review.finding.no-bonus", name=who.name, count=count)
            yield Finding("no-bonus", who, text, _remedy(offer, who))
