"""A player's day as a line: his points after every hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.tournament.results import TableResult

LEFT, RIGHT, TOP, BOTTOM = 40, 352, 10, 170  # of the plot, in a picture of 360 by 196


@dataclass(frozen=True)
class Chart:
    line: str  # SVG points
    levels: list[tuple[int, float]]  # a value and its height
    rounds: list[tuple[int, float, float, float]]  # a round, where it starts and ends, and the height at its end


def chart_of(played: Sequence[tuple[TableResult, int]]) -> Chart:
    width = (RIGHT - LEFT) / len(played)
    points, ends, total = [(float(LEFT), 0.0)], [], 0.0
    for place, (table, column) in enumerate(played):
        steps = [line.counted[column] or 0 for line in table.lines if line.counted]
        running = total
        for number, step in enumerate(steps[:-1], 1):
            running += step
            points.append((LEFT + (place + number / len(steps)) * width, running))
        total += table.small[column]  # with the tie point, and whatever the judge ruled
        points.append((LEFT + (place + 1) * width, total))
        ends.append(total)
    low, high = min(value for _, value in points), max(value for _, value in points)
    step = next(unit * 10**power for power in range(9) for unit in (1, 2, 5) if unit * 10**power * 4 >= high - low)
    low, high = int(low // step * step), max(int(-(-high // step) * step), int(low // step * step) + step)

    def height(value: float) -> float:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP), 1)

    return Chart(
        " ".join(f"{x:.1f},{height(value)}" for x, value in points),
        [(value, height(value)) for value in range(low, high + 1, step)],
        [
            (table.round, round(LEFT + place * width, 1), round(LEFT + (place + 1) * width, 1), height(end))
            for place, ((table, _), end) in enumerate(zip(played, ends, strict=True))
        ],
    )
