"""Reads entries with the two number models: a small one for a glance at each, and a larger one for a closer look."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pipeline.reading.crops import MARKS, cut
from pipeline.reading.entries import Entries, unit
from pipeline.reading.likeness import by_likeness
from pipeline.reading.model import chance, run
from pipeline.reading.oddities import heaviness, may_be_odd, with_second_reading
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.recognition import SETTLED, Recognition, blended
from pipeline.reading.spelling import digit_steps, spellings


class CloserLook(NamedTuple):
    """One more reading of a slightly different crop (test-time augmentation)."""

    below: float  # the confidence that calls for it
    share: float  # of the blend
    change: tuple[float, ...]  # shifted across and down, wider and taller, in digit heights


CLOSER_LOOKS = (  # chosen, so that all three end with about equal shares
    CloserLook(SETTLED, 0.75, (0, 0, 0, 0)),
    CloserLook(0.95, 0.35, (-0.08, 0.04, 0.3, 0.12)),
    CloserLook(0.9, 0.25, (0.04, -0.04, 0.05, -0.1)),
)
BATCH = 32  # crops for one run of a model: they stay in the processor's cache
MOST_CROPS = 512  # in memory at once: a page of scattered writing can make a grid of many thousands of cells
LEGIBLE_FLOOR, TURNED_FLOOR = 0.1, 0.01  # probabilities, chosen: they limit what one entry's vote can count for


def recognise(model: str, crops: Array) -> list[Recognition]:
    if not len(crops):
        return []
    outputs = [run(model, crops[k : k + BATCH]) for k in range(0, len(crops), BATCH)]
    scores, marks, *shapes = (np.concatenate(output) for output in zip(*outputs, strict=True))
    marks = np.pad(chance(marks), ((0, 0), (0, len(MARKS) - marks.shape[1])))  # the last is the oddities model's alone
    steps = digit_steps(scores)
    by_crop = [np.split(unit(along[steps]), steps.sum(1).cumsum()[:-1]) for along in shapes]  # not all models give them
    return list(map(Recognition, spellings(scores), marks, *by_crop))


def recognise_at(model: str, grey: Picture, centres: Array, across: Array, sizes: Array) -> list[Recognition]:
    parts = [slice(k, k + MOST_CROPS) for k in range(0, len(centres), MOST_CROPS)]
    return [one for part in parts for one in recognise(model, cut(grey, centres[part], across[part], sizes[part]))]


def read_entries(grey: Picture, entries: Entries) -> list[Recognition]:
    """A glance settles most entries. The others get ever closer looks, and all that was seen of them is blended."""
    found = recognise_at("glance", grey, entries.centre, entries.across, entries.size)
    heavy = heaviness(grey, entries, np.array([one.best.strip("+-") != "" for one in found]))
    odd = [k for k, one in enumerate(found) if may_be_odd(one, heavy[k])]
    for closer in CLOSER_LOOKS:
        unsettled = [k for k, recognition in enumerate(found) if not recognition.is_settled(closer.below)]
        again = entries[unsettled]
        change = np.array(closer.change) * again.size[:, 1:]
        second = recognise_at("numbers", grey, again.centre + change[:, :2], again.across, again.size + change[:, 2:])
        for k, recognition in zip(unsettled, second, strict=True):
            found[k] = blended([found[k], recognition], [1 - closer.share, closer.share])
    again = entries[odd]
    for k, other in zip(odd, recognise_at("oddities", grey, again.centre, again.across, again.size), strict=True):
        found[k] = with_second_reading(found[k], other, heavy[k])
    return by_likeness([replace(one, ink=ink) for one, ink in zip(found, heavy[:, 2].tolist(), strict=True)])


def legibility(grey: Picture, entries: Entries, angles: Array) -> Array:
    """For each angle, how well the entries read if the writing is taken to run that way."""
    tried = entries[np.tile(np.arange(len(entries)), len(angles))]
    across = np.repeat(np.c_[np.cos(angles), np.sin(angles)], len(entries), axis=0)
    scores, marks, _ = run("glance", cut(grey, tried.centre, across, tried.size))
    best_path = 1 / np.exp(scores - scores.max(2, keepdims=True)).sum(2).prod(1)
    votes = np.log(best_path + LEGIBLE_FLOOR) - np.log(chance(marks[:, MARKS.index("turned")]) + TURNED_FLOOR)
    return np.asarray(votes.reshape(len(angles), -1).mean(1))
