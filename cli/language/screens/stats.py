from collections.abc import Iterator
from decimal import Decimal
from heapq import nlargest
from math import ceil

from edad.cli.language.output import Columns, Figure, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.core.faces import Source
from edad.ledger.messages import Message, first_few
from edad.projections.stats.judging import Sample
from edad.projections.stats.tally import Stats

_MOST_ROWS = 30
_MOST_DICE = 8
_FEWEST_DRAWN = 10
_BAR = 30
_HEIGHTS = "▁▂▃▄▅▆▇█"
_RAREST = 1_000_000


def stats_screen(stats: Stats) -> Iterator[object]:
    if not stats.rolls:
        yield Message("stats.none-by", name=stats.of) if stats.of else Message("stats.none")
        return
    rolls = Message("stats.rolls", count=stats.rolls)
    yield heading(Message("told.labelled", label=stats.of, text=rolls) if stats.of else rolls)
    for source in stats.sources():
        yield ""
        yield heading(Message(f"stats.source.{source}"))
        yield from _table(stats, source)
        pools = [sample for sample in stats.pooled(source) if sample.sides > 1]
        judged = [sample for sample in pools if sample.count >= sample.needed]
        yield from map(_fairness, judged)
        if few := [sample for sample in pools if sample not in judged]:
            dice = [Message("stats.short", die=s.name, count=s.count, of=s.needed) for s in few]
            yield Message("stats.fairness.too-few", dice=first_few(dice, _MOST_DICE))
        if stats.of and pools and pools[0].count >= _FEWEST_DRAWN:
            yield from _histogram(pools[0])
    if not stats.of:
        yield ""
        yield faint(Message("stats.one-character"))


def _table(stats: Stats, source: Source) -> Iterator[object]:
    lines = list(stats.thrown(source))
    busiest = nlargest(_MOST_ROWS, range(len(lines)), key=lambda index: lines[index].times)
    rows, above = [], None
    for line in (lines[index] for index in sorted(busiest)):
        name, sample = line.roller.name or Message("word.gm"), line.sample()
        figures = [sample.count, Figure(_tenths(sample.mean)), Figure(_tenths(sample.expected))]
        who = "" if name == above or stats.of else name
        rows.append([who, sample.name, *figures, _outline(sample), _luck(sample)])
        above = name
    header = columns("", "die", "count", "mean", "expected", "faces", "luck", of="stats")
    if rows:
        yield Columns(rows, header)
    if left_out := len(lines) - len(rows):
        yield faint(Message("stats.left-out", count=left_out))


def _tenths(value: float) -> Decimal:
    return Decimal(f"{value:.1f}")


def _outline(sample: Sample) -> str:
    """The faces from lowest to highest, each as tall as it is frequent."""
    counts = [count / len(span) for span, count in sample.classes()]
    tallest = max(counts)
    return "".join(_HEIGHTS[round(n / tallest * 7)] if n else "·" for n in counts)


def _odds(chance: float) -> Message:
    if chance < 1 / _RAREST:
        return Message("stats.odds-tiny")
    if chance > 0.5:
        return Message("stats.odds-mostly")
    # The estimate is only accurate to two significant figures.
    return Message("stats.odds", times=int(float(f"{1 / chance:.2g}") + 0.5))


def _luck(sample: Sample) -> Message:
    verdict, chance = sample.luck()
    return Message(f"stats.luck.{verdict}", odds=None if chance is None else _odds(chance))


def _fairness(sample: Sample) -> Message:
    verdict, chance = sample.fairness()
    odds = _odds(chance or 0)
    return Message(f"stats.fairness.{verdict}", die=sample.name, count=sample.count, odds=odds)


def _histogram(sample: Sample) -> Iterator[object]:
    classes = sample.classes()
    scale = min(1, _BAR / max(count for _, count in classes))
    rows = [
        [Figure(span[0] if len(span) == 1 else f"{span[0]}–{span[-1]}"), n, "█" * ceil(n * scale)]
        for span, n in classes
    ]
    yield Columns(rows, [sample.name, Message("stats.column.count"), ""])
