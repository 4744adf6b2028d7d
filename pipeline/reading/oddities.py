"""Looks again at entries that may be no plain number: overwritten ones, crosses and ticks, sideways or very long ones.

A model of its own does this. Number models that are taught such things grow less sure of ordinary digits.
"""

from dataclasses import replace

import cv2
import numpy as np

from pipeline.reading.crops import MARKS
from pipeline.reading.entries import Entries
from pipeline.reading.model import chance
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.recognition import Recognition, blended
from pipeline.readings import LIKELY

# Chosen.
ROWS, COLUMNS, REACH = 18, 26, 0.62  # the samples of an entry, and how far they go from its centre, in its own size
SAMPLES = np.dstack(np.meshgrid(*(np.linspace(-REACH, REACH, n) for n in (COLUMNS, ROWS)))).reshape(-1, 2)
STROKE = 11  # samples: anything wider is a shadow
DARKEST = 32  # samples that make the peak
GRAIN = 0.04  # a darkness that is still paper
HEAVY = 0.25  # the natural log of an entry's ink against the page's usual, from which it is looked at again
NO_NUMBER, NO_NUMBER_SHARE = 0.9, 0.9  # a probability; and what the second reading counts for if it is so sure
LETTER, SIDEWAYS = 0.3, 0.85  # a part of a sideways word: its least probability of letters; that plus being turned
LONG, LONG_SHARE = 4, 0.5  # digits; and what it counts for in such numbers
# Fitted by `benchmarks.overwriting`: the logistic regression of being overwritten on `evidence_of_overwriting`.
OVERWRITING = np.array([1.33, 4.14, 7.27, -1.19, 1.08])


def paper_behind(light: Array) -> Array:
    """The morphological closing of each small picture, which takes out the strokes and keeps a shadow's edge."""
    kernel = np.ones((STROKE, STROKE), np.uint8)
    return np.array([cv2.morphologyEx(picture, cv2.MORPH_CLOSE, kernel) for picture in light])


def heaviness(grey: Picture, entries: Entries, written: Array) -> Array:
    """For each entry, the logs of its mean darkness, its peak darkness and its ink, against the `written` ones'."""
    steps = SAMPLES * entries.size[:, None]
    points = entries.centre[:, None] + steps[..., :1] * entries.across[:, None] + steps[..., 1:] * entries.down[:, None]
    x, y = np.clip(np.rint(points).astype(int), 0, np.array(grey.shape[::-1]) - 1).transpose(2, 0, 1)
    light = grey[y, x].reshape(-1, ROWS, COLUMNS)
    darkness = np.maximum(1 - GRAIN - light / (paper_behind(light) + np.float32(1)), 0).reshape(len(light), -1)
    darkest = -np.partition(-darkness, DARKEST, axis=1)[:, :DARKEST]
    logs = np.log(
        np.c_[darkness.mean(1), darkest.mean(1), darkness.mean(1) * entries.size[:, 0] / entries.size[:, 1]] + GRAIN**2
    )
    return np.asarray(logs - np.median(logs[written] if written.any() else logs, axis=0))


def may_be_odd(glanced: Recognition, heavy: Array) -> bool:
    return not glanced.is_settled() or (heavy[0] > HEAVY and glanced.mark("word") < LIKELY)


def evidence_of_overwriting(second: Recognition, heavy: Array) -> Array:
    """The model sees one entry, and cannot tell a thick pen from a number gone over twice. The page's others can."""
    mark = np.clip(second.mark("overwritten"), GRAIN**2, 1 - GRAIN**2)
    return np.array([np.log(mark / (1 - mark)), *heavy[:2], second.mark("struck"), 1])


def with_second_reading(first: Recognition, second: Recognition, heavy: Array) -> Recognition:
    """`second` is the oddities model's."""
    sideways = second.mark("word") > LETTER and second.mark("word") + first.mark("turned") > SIDEWAYS
    if max(second.spellings[""], second.mark("word")) > NO_NUMBER:
        first = blended([first, second], [1 - NO_NUMBER_SHARE, NO_NUMBER_SHARE])
    elif second.spellings[""] > max(first.confidence, LIKELY):  # neither is sure, but this one is the surer
        first = blended([first, second], [1, 1])
    elif sum(map(str.isdigit, second.best)) >= LONG:
        first = blended([first, second], [1 - LONG_SHARE, LONG_SHARE])
    marks = first.marks.copy()
    marks[MARKS.index("word")] = max(first.mark("word"), NO_NUMBER * sideways)
    marks[MARKS.index("overwritten")] = chance(OVERWRITING @ evidence_of_overwriting(second, heavy))
    return replace(first, marks=marks)
