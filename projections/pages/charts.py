"""Geometry for the pages' charts, as text: a number in a template would take a decimal comma."""

from collections.abc import Iterable, Sequence
from itertools import count

# How many tints report.css defines.
TINTS = 8


def figure(value: float) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def percent(part: float, whole: float) -> str:
    """Kept from 0 to 100."""
    return figure(min(max(100 * part / whole, 0), 100) if whole > 0 else 0) + "%"


def stairs(points: Iterable[tuple[float, float]], end: float) -> str:
    """An SVG path that holds each height until the next, and the last until `end`."""
    path, height = [], None
    for x, y in points:
        if height is None:
            path.append(f"M{figure(x)} {figure(y)}")
        elif y != height:
            path.append(f"H{figure(x)}V{figure(y)}")
        height = y
    return "".join([*path, f"H{figure(end)}"]) if path else ""


def round_ticks(low: int, high: int, most: int = 6) -> range:
    """Round numbers that enclose both ends."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * (most - 1))
    first = low // step * step
    return range(first, max(-(-high // step) * step, first + step) + 1, step)


def spread(places: Sequence[float], gap: float, end: float = 100) -> list[float]:
    """Moves labels apart until none is within `gap` of another, keeping their order."""
    gap = min(gap, end / max(len(places) - 1, 1))
    ranked = sorted(range(len(places)), key=lambda index: places[index])
    moved, floor = list(places), 0.0
    for index in ranked:
        moved[index] = max(moved[index], floor)
        floor = moved[index] + gap
    for index in reversed(ranked):
        moved[index] = min(moved[index], end)
        end = moved[index] - gap
    return moved
