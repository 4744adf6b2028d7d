"""Tries other values for the fitted constants of `pipeline/tournament/columns.py`, on the heads of `benchmarks.heads`.

python -m benchmarks.head_thresholds SHARED FONTS [--heads 5000] [--seeds 0 1]

Each head is read once, and then placed with each constant at a few values around the one in use, the others staying as
they are. Pick the value that places most heads rightly without placing more wrongly, and run it again.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import cv2

from benchmarks.heads import HEADS_EACH, NOT_ENTERED_ALIKE, Case, clubs, outcome
from pipeline.tournament import columns, placing
from pipeline.tournament.field import Field

# In nats, from one value that is tried to the next.
STEPS = {"PER_LETTER": 0.25, "UNKNOWN_NAME": 1.5, "NOT_ENTERED": 1.0, "UNLIKE_LEAD": 0.5, "ALIKE_LEAD": 1.0}
STEPS_EACH_WAY = 2
WRONGLY, ALIKE, RIGHTLY = HEADINGS = ("placed wrongly", "unentered look-alike", "placed rightly")


class Trial(NamedTuple):
    constant: str
    value: float


def trials() -> list[Trial]:
    around = range(-STEPS_EACH_WAY, STEPS_EACH_WAY + 1)
    return [Trial(name, getattr(columns, name) + steps * step) for name, step in STEPS.items() for steps in around]


def placed(cases: Sequence[Case], field: Field, trial: Trial) -> Counter[str]:
    """How many heads come under each heading."""
    # Both remember what was decided under the last trial's values.
    columns.roster_of(field).written.cache_clear()
    placing.latest = None
    counts: Counter[str] = Counter()
    with patch.object(columns, trial.constant, trial.value):
        for case in cases:
            result = outcome(case, field)
            counts[ALIKE if case.kind == NOT_ENTERED_ALIKE else WRONGLY] += result == "placed wrongly"
            counts[RIGHTLY] += result == "placed"
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="holds words/")
    parser.add_argument("fonts", type=Path, help="holds the fonts of training/words/fonts.txt")
    parser.add_argument("--heads", type=int, default=5000, help="for each seed")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1], help="seed 2 is kept for measuring")
    arguments = parser.parse_args()
    if arguments.heads < HEADS_EACH:
        parser.error(f"--heads must be at least {HEADS_EACH}, which is one tournament")
    cv2.setNumThreads(1)
    counts = {trial: Counter[str]() for trial in trials()}
    heads = placeable = 0
    for seed in arguments.seeds:
        for club in clubs(arguments.shared, arguments.fonts, arguments.heads, seed):
            cases = list(club.cases())
            heads += len(cases)
            placeable += sum(case.players is not None for case in cases)
            for trial, count in counts.items():
                count.update(placed(cases, club.field, trial))
    print(f"{heads} heads, of which {placeable} can be placed rightly")
    print(f"{'constant':<14}{'value':>6}", *HEADINGS, sep="  ")
    for (constant, value), count in counts.items():
        figures = [f"{count[heading]:>{len(heading)}}" for heading in HEADINGS]
        in_use = ["in use"] if value == getattr(columns, constant) else []
        print(f"{constant:<14}{value:>6.2f}", *figures, *in_use, sep="  ")


if __name__ == "__main__":
    main()
