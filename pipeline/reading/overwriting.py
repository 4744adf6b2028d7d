"""Whether a number is written over another.

A model sees one entry, and cannot tell a thick pen from a number gone over twice. The page's other entries can.
"""

import cv2
import numpy as np

from pipeline.reading.crops import MOST_CROPS, EntryMarks
from pipeline.reading.entries import Entries
from pipeline.reading.model import chance
from pipeline.reading.pixels import Array, Picture

# Chosen.
ROWS, COLUMNS, REACH = 18, 26, 0.62  # the samples of an entry, and how far they go from its centre, in its own size
ACROSS, DOWN = (np.linspace(-REACH, REACH, count, dtype=np.float32) for count in (COLUMNS, ROWS))
STROKE = 11  # samples: anything wider is a shadow
DARKEST = 32  # samples that make the peak
GRAIN = 0.04  # a darkness that is still paper
# Fitted by `benchmarks.overwriting`: the logistic regression of being overwritten on `evidence_of_overwriting`.
OVERWRITING = np.array([1.15, 5.59, 6.26, -0.77, -3.32, -0.36, 1.31])


def samples_of(grey: Picture, entries: Entries) -> Picture:
    """A small picture of each entry."""
    centre, across, down = (
        vectors.astype(np.float32).T[:, :, None, None]
        for vectors in (entries.centre, entries.across * entries.size[:, :1], entries.down * entries.size[:, 1:])
    )
    x, y = (centre + across * ACROSS + down * DOWN[:, None]).reshape(2, len(entries), -1)
    return cv2.remap(grey, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE).reshape(-1, ROWS, COLUMNS)


def paper_behind(light: Picture) -> Picture:
    """The morphological closing of each small picture, which takes out the strokes and keeps a shadow's edge.

    All are closed in one go, side by side, with a gap between them that takes no part.
    """
    kernel, gap = np.ones((STROKE, STROKE), np.uint8), STROKE // 2
    paper = np.pad(light.transpose(1, 0, 2), ((0, 0), (0, 0), (0, gap)))
    paper = cv2.dilate(paper.reshape(ROWS, -1), kernel).reshape(paper.shape)
    paper[..., COLUMNS:] = 255
    return cv2.erode(paper.reshape(ROWS, -1), kernel).reshape(paper.shape)[..., :COLUMNS].transpose(1, 0, 2)


def log_darkness(grey: Picture, entries: Entries) -> Array:
    light = samples_of(grey, entries)
    darkness = np.maximum(1 - GRAIN - light / (paper_behind(light) + np.float32(1)), 0).reshape(len(light), -1)
    mean, peak = darkness.mean(1), np.partition(darkness, -DARKEST, axis=1)[:, -DARKEST:].mean(1)
    return np.asarray(np.log(np.c_[mean, peak, mean * entries.size[:, 0] / entries.size[:, 1]] + GRAIN**2))


def heaviness(grey: Picture, entries: Entries, written: Array) -> Array:
    """For each entry, the logs of its mean darkness, its peak darkness and its ink, against the `written` ones'."""
    logs = np.vstack([log_darkness(grey, entries[k : k + MOST_CROPS]) for k in range(0, len(entries), MOST_CROPS)])
    return np.asarray(logs - np.median(logs[written] if written.any() else logs, axis=0))


def evidence_of_overwriting(marks: list[EntryMarks], heavy: Array) -> Array:
    """A row for each entry. A strike, a ring and a scribble beside it are ink too."""
    other_ink = [(one.struck, one.circled, one.corrected) for one in marks]
    overwritten = np.clip([one.overwritten for one in marks], GRAIN**2, 1 - GRAIN**2)
    return np.asarray(np.c_[np.log(overwritten / (1 - overwritten)), heavy[:, :2], other_ink, np.ones(len(heavy))])


def overwriting(marks: list[EntryMarks], heavy: Array) -> Array:
    """The probability for each entry."""
    return chance(evidence_of_overwriting(marks, heavy) @ OVERWRITING)
