"""Geometry for the line charts that templates/core/chart.html draws as SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 400, 200
LEFT, RIGHT, TOP, BOTTOM = 40, 14, 10, 24
LEFT_OF_WORDS = 66
MOST_X_LABELS = 6
# Lines differ by dash as well as colour, so that they read in greyscale and in print.
DASHES = ("", "7 4", "2 4", "10 3 2 3")
COLOURS = 6


class Line(NamedTuple):
    name: str
    points: str
    end: tuple[float, float]
    colour: int
    dash: str


class Chart(NamedTuple):
    description: str
    lines: list[Line]
    y_ticks: list[tuple[float, str]]
    x_ticks: list[tuple[float, str]]
    left: int = LEFT


def line_chart(
    description: str,
    labels: Sequence[str],
    series: Sequence[tuple[str, Sequence[float | None]]],
    *,
    spread: bool = False,
    levels: Mapping[int, str] | None = None,
) -> Chart | None:
    """Each series has a value, or None, for each label. None if there is nothing to draw.

    `spread` nudges the lines apart, for small whole numbers that often coincide.
    `levels` names the heights to rule, in place of round numbers, and must span the values.
    """
    values = [value for _, row in series for value in row if value is not None]
    if not values:
        return None
    names = levels or {tick: str(tick) for tick in _round_ticks(min(values), max(values))}
    ticks, left = sorted(names), LEFT_OF_WORDS if levels else LEFT

    def x(index: int) -> float:
        return round(left + (WIDTH - left - RIGHT) * index / max(1, len(labels) - 1), 1)

    def y(value: float, nudge: float = 0) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * share + nudge, 1)

    lines = []
    for at, (name, row) in enumerate(series):
        nudge = (at - (len(series) - 1) / 2) * min(3, 14 / len(series)) if spread else 0
        dots = [(x(index), y(value, nudge)) for index, value in enumerate(row) if value is not None]
        if dots:
            points = " ".join(f"{across},{down}" for across, down in dots)
            lines.append(Line(name, points, dots[-1], at % COLOURS, DASHES[at % len(DASHES)]))
    step = math.ceil(len(labels) / MOST_X_LABELS)
    x_ticks = [(x(index), labels[index]) for index in range(0, len(labels), step)]
    return Chart(description, lines, [(y(tick), names[tick]) for tick in ticks], x_ticks, left)


def _round_ticks(low: float, high: float) -> list[int]:
    """A few whole, round numbers that span the values."""
    steps = (base * 10**power for power in range(12) for base in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 5)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [tick * step for tick in range(first, max(last, first + 1) + 1)]
