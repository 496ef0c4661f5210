"""The chart of karma over time.

Its axis counts the movements and sessions that the viewer knows of. Positions in the record would
give away how many secrets lie between them.
"""

from dataclasses import dataclass
from typing import NamedTuple

from edad.ledger.entries.ids import number_of
from edad.projections.characters.movements import Movement
from edad.projections.karma.accounts import Account
from edad.projections.karma.review import Review
from edad.projections.pages.charts import figure, round_ticks, spread, stairs
from edad.projections.story.chapters import Chapter

_MOST_DOTS = 120
# In hundredths of the chart's height, and of its width.
_LABEL_GAP = 8
_NARROWEST_NAMED_BAND = 7


class Dot(NamedTuple):
    x: str
    y: str
    movement: Movement
    balance: int


class Line(NamedTuple):
    account: Account
    path: str
    dots: list[Dot]
    label_y: str


class Band(NamedTuple):
    session: Chapter
    x: str
    width: str
    named: bool


@dataclass(frozen=True)
class BalanceChart:
    """Places are in hundredths of the plot, from its top left."""

    lines: list[Line]
    bands: list[Band]
    ticks: list[tuple[int, str]]


def running(account: Account) -> list[tuple[Movement, int]]:
    """Each movement of karma, with the balance after it."""
    balance = account.opening
    return [(m, balance := balance + m.amount) for m in account.karma_movements]


def balance_chart(review: Review) -> BalanceChart | None:
    runs = [running(account) for account in review.accounts]
    if not any(runs):
        return None
    moved = {number_of(movement.entry) for run in runs for movement, _ in run}
    ends = {number_of(e) for s in review.sessions for e in (s.entry, s.end_entry) if e}
    # Those who were there before anything happened start at the edge.
    first = min(moved | ends)
    arrivals = {a.character.id: number_of(a.arrival) for a in review.accounts if a.arrival}
    late = {who: number for who, number in arrivals.items() if number > first}
    numbers = sorted(moved | ends | set(late.values()))
    across = {number: 100 * (rank + 1) / (len(numbers) + 1) for rank, number in enumerate(numbers)}
    balances = [*(a.opening for a in review.accounts), *(b for run in runs for _, b in run)]
    ticks = round_ticks(min(balances), max(balances))

    def down(balance: int) -> float:
        return 100 * (ticks[-1] - balance) / (ticks[-1] - ticks[0])

    dotted = sum(map(len, runs)) <= _MOST_DOTS
    labels = spread([down(account.closing) for account in review.accounts], _LABEL_GAP)
    lines = []
    for account, run, label in zip(review.accounts, runs, labels, strict=True):
        points = [(across[number_of(m.entry)], down(balance)) for m, balance in run]
        dots = [Dot(figure(x), figure(y), *step) for (x, y), step in zip(points, run, strict=True)]
        start = across[late[account.character.id]] if account.character.id in late else 0
        path = stairs([(start, down(account.opening)), *points], 100)
        lines.append(Line(account, path, dots if dotted else [], figure(label)))
    bands = []
    for session in review.sessions:
        start = across[number_of(session.entry)]
        width = (across[number_of(session.end_entry)] if session.end_entry else 100) - start
        bands.append(Band(session, figure(start), figure(width), width >= _NARROWEST_NAMED_BAND))
    return BalanceChart(lines, bands, [(tick, figure(down(tick))) for tick in ticks])
