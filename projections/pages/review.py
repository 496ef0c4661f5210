"""The karma review as one page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from edad.projections.karma.accounts import Account
from edad.projections.karma.review import Review
from edad.projections.pages.balances import balance_chart, running
from edad.projections.pages.charts import TINTS, percent
from edad.projections.pages.masthead import masthead
from edad.projections.pages.render import page
from edad.projections.story.chapters import Chapter
from edad.projections.view import View


class KindBar(NamedTuple):
    """One kind of gain or spend, and each character's part in it."""

    kind: str
    total: int
    parts: list[tuple[Account, int]]


def _by_kind(accounts: list[Account], amounts: list[Counter[str]]) -> list[KindBar]:
    held = list(zip(accounts, amounts, strict=True))
    return [
        KindBar(kind, total, [(account, own[kind]) for account, own in held if own[kind]])
        for kind, total in sum(amounts, Counter[str]()).most_common()
    ]


def review_page(
    view: View, reviewed: Review, language: str, links: Sequence[tuple[Chapter | None, str]] = ()
) -> Iterator[str]:
    """A served page has `links`: the address of each adventure's review, and the campaign's."""
    accounts = reviewed.accounts
    gains = _by_kind(accounts, [account.gains for account in accounts])
    spends = _by_kind(accounts, [account.spends for account in accounts])
    pools = [(a, cult, pool) for a in accounts for cult, pool in a.character.pools.items()]
    return page(
        "review.html",
        language,
        masthead=masthead(view),
        chapter=reviewed.chapter,
        review=reviewed,
        links=links,
        system=view.system,
        tints={a.character.id: f"tint-{index % TINTS}" for index, a in enumerate(accounts)},
        chart=balance_chart(reviewed),
        gains=gains,
        spends=spends,
        longest=max((bar.total for bar in (*gains, *spends)), default=0),
        pools=pools,
        fullest=max((pool.total for _, _, pool in pools), default=0),
        percent=percent,
        running=running,
    )
