"""An entrant's day as a line: his points after every hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from pipeline.verdict.result import Result

LEFT, RIGHT, TOP, BOTTOM = 48, 352, 10, 170  # of the plot, in a picture of 360 by 196
MOST_STEPS = 4  # between the lowest and the highest points, on the vertical axis


@dataclass(frozen=True)
class Chart:
    line: str  # SVG points
    levels: list[tuple[int, float]]  # a value and its height
    rounds: list[tuple[int, float, float, float]]  # a round, where it starts and ends, and the height at its end


def chart_of(played: Sequence[tuple[Result, int]], columns_each: int = 1) -> Chart:
    """`played` are his results, each with his place among its entrants."""
    width = (RIGHT - LEFT) / len(played)
    points, ends, total = [(float(LEFT), 0.0)], [], 0.0
    for at, (table, seat) in enumerate(played):
        own = slice(seat * columns_each, (seat + 1) * columns_each)
        steps = [sum(value or 0 for value in line.counted[own]) for line in table.lines if line.counted]
        running = total
        for number, step in enumerate(steps[:-1], 1):
            running += step
            points.append((LEFT + (at + number / len(steps)) * width, running))
        total += table.points[seat]  # with the tie point, and whatever the judge ruled
        points.append((LEFT + (at + 1) * width, total))
        ends.append(total)
    levels = axis(min(value for _, value in points), max(value for _, value in points))

    def height(value: float) -> float:
        return round(BOTTOM - (value - levels[0]) / (levels[-1] - levels[0]) * (BOTTOM - TOP), 1)

    return Chart(
        " ".join(f"{x:.1f},{height(value)}" for x, value in points),
        [(value, height(value)) for value in levels],
        [
            (table.round, round(LEFT + at * width, 1), round(LEFT + (at + 1) * width, 1), height(end))
            for at, ((table, _), end) in enumerate(zip(played, ends, strict=True))
        ],
    )


def axis(low: float, high: float) -> range:
    """At least two round values that take in both, in steps of 1, 2 or 5 times a power of ten."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_STEPS >= high - low)
    first = floor(low / step)
    return range(first * step, max(ceil(high / step), first + 1) * step + 1, step)
