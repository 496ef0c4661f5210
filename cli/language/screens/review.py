from collections import Counter

from edad.cli.language.output import Columns, Figure, Hanging, faint, heading, signed
from edad.cli.language.screens import columns
from edad.ledger.core.state.providence import Pool
from edad.ledger.messages import Joined, Message
from edad.projections.characters.wording import standing_of
from edad.projections.karma.accounts import Account
from edad.projections.karma.awards import Award
from edad.projections.karma.findings import Finding
from edad.projections.karma.review import Review
from edad.projections.narration.narrator import aside


def review_screen(review: Review) -> list[object]:
    lines: list[object] = [heading(Message("review.title", title=review.title))]
    if review.findings:
        lines += ["", heading(Message("review.findings")), *map(_finding, review.findings), ""]
    if review.awards[1:]:
        lines += ["", *_awards(review)]
    else:
        for award in review.awards:
            if award.adventure.title != review.title:
                lines += ["", heading(award.adventure.title)]
            lines += _award(review, award)
    amended = any(account.amendments for account in review.accounts)
    rows = [
        (
            aside(a.character.name, *standing_of(a.character)),
            a.opening,
            signed(a.gains.total()),
            signed(-a.spends.total()),
            a.closing,
            *([_since(a)] if amended else []),
            Message("review.present", count=a.sessions, of=len(review.sessions))
            if review.sessions
            else "",
        )
        for a in review.accounts
    ]
    lines += [
        "",
        Columns(rows, columns("karma", "opening", "earned", "spent", "closing"), indent=0),
    ]
    if later := [row for account in review.accounts for row in _later(account)]:
        lines += ["", heading(Message("review.later")), Columns(later)]
    if detail := [(a.character.name, _by_kind(a)) for a in review.accounts if a.gains or a.spends]:
        lines += ["", Columns(detail, columns("by-kind"), indent=0)]
    if pools := [row for account in review.accounts for row in _providence(account)]:
        header = columns("providence", "cult", "opening", "earned", "spent", "closing")
        lines += ["", Columns(pools, header, indent=0)]
    if tally := review.reroll_tally():
        lines += ["", tally]
    if moved := [(change.pair, signed(change.amount)) for change in review.affinities]:
        lines += ["", Columns(moved, [Message("review.affinities.title")], indent=0)]
    return [*lines, "", faint(Message("review.trace"))]


def _finding(finding: Finding) -> Hanging:
    lines = [finding.text]
    if remedy := finding.remedy:
        lines.append(Message("told.labelled", label=remedy.offer.name, text=remedy.line))
    return Hanging("•", lines)


def _since(account: Account) -> object:
    balance = account.closing + account.later
    return Message("review.now", balance=balance) if account.amendments else ""


def _later(account: Account) -> list[tuple[object, ...]]:
    balance = account.closing
    return [
        (
            account.character.name,
            signed(m.amount),
            Joined(["→", balance := balance + m.amount]),
            aside(
                m.reason or m.kind_name,
                Message("page.entry", entry=m.entry),
                m.hidden and Message("word.hidden"),
            ),
        )
        for m in account.amendments
    ]


def _awards(review: Review) -> list[object]:
    """A line each, as the foes of a whole campaign would bury its balances."""
    rows = [
        (
            award.adventure.title,
            *([award.reckoning and award.reckoning.against] if review.for_gm else []),
            _shares(award),
            _remarks(review, award),
        )
        for award in review.awards
    ]
    names = ("adventure", "against", "share") if review.for_gm else ("adventure", "share")
    return [Columns(rows, columns(*names, of="review"), indent=0), faint(Message("review.one"))]


def _shares(award: Award) -> Figure:
    least, most = (pick(award.shares.values(), default=0) for pick in (min, max))
    uneven = Figure(Message("review.shares", least=least, most=most))
    return signed(most) if least == most else uneven


def _remarks(review: Review, award: Award) -> Joined:
    remarks: list[object] = [Message("review.by-attendance")] if award.attendance else []
    for who, omission in award.left_out.items():
        remarks.append(aside(review.state.character(who).name, omission.standing))
    reason = [Message("review.reason", reason=award.reason)] if award.reason else []
    return Joined([*remarks, *reason], " · ")


def _award(review: Review, award: Award) -> list[object]:
    lines: list[object] = [*filter(None, [award.working()])]
    if recipients := award.recipients(review.state):
        lines.append(Columns([(signed(share), who) for share, who in recipients]))
    if award.reason:
        lines.append(Hanging("", [Message("review.reason", reason=award.reason)]))
    if award.reckoning is None:
        return lines
    against = Message("review.against", against=award.reckoning.against)
    lines = [against, Columns(award.sources()), *lines]
    return lines if award.adventure.over else [*lines, faint(Message("review.forecast"))]


def _by_kind(account: Account) -> list[object]:
    def named(amounts: Counter[str], sign: int) -> list[object]:
        return [
            Joined([Message(f"karma.kind.{kind}"), signed(sign * amount).value])
            for kind, amount in amounts.items()
        ]

    return [*named(account.gains, 1), *named(account.spends, -1)]


def _providence(account: Account) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for cult, pool in account.character.pools.items():
        earned, spent = account.providence(cult)
        opening = account.opening_pools.get(cult, Pool()).total
        hidden = Message("screen.of-which-hidden", count=pool.hidden) if pool.hidden else ""
        rows.append(
            (
                account.character.name,
                cult,
                opening,
                signed(earned),
                signed(-spent),
                pool.total,
                hidden,
            )
        )
    return rows
