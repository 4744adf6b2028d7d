"""Reads entries with the two number models: a small one for a glance at each, and a larger one for a closer look."""

from typing import NamedTuple

import numpy as np

from pipeline.reading.crops import MARKS, cut
from pipeline.reading.entries import Entries, unit
from pipeline.reading.likeness import by_likeness
from pipeline.reading.model import chance, run
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.sight import SETTLED, Sight, blended
from pipeline.reading.spelling import digit_steps, spellings


class CloserLook(NamedTuple):
    below: float  # the sureness that calls for it
    share: float  # of the blend
    change: tuple[float, ...]  # shifted across and down, wider and taller, in digit heights


CLOSER_LOOKS = (
    CloserLook(SETTLED, 0.75, (0, 0, 0, 0)),
    CloserLook(0.95, 0.35, (-0.08, 0.04, 0.3, 0.12)),
    CloserLook(0.9, 0.25, (0.04, -0.04, 0.05, -0.1)),
)


def look(model: str, crops: Array) -> list[Sight]:
    if not len(crops):
        return []
    outputs = [run(model, crops[k : k + 32]) for k in range(0, len(crops), 32)]
    scores, marks, *shapes = (np.concatenate(output) for output in zip(*outputs, strict=True))
    steps = digit_steps(scores)
    by_crop = [np.split(unit(along[steps]), steps.sum(1).cumsum()[:-1]) for along in shapes]  # the glance's alone
    return list(map(Sight, spellings(scores), chance(marks), *by_crop))


def look_at(model: str, grey: Picture, centres: Array, across: Array, sizes: Array) -> list[Sight]:
    """Some hundreds at a time: a page of scattered writing can make a grid of many thousands of cells."""
    parts = [slice(k, k + 512) for k in range(0, len(centres), 512)]
    return [sight for part in parts for sight in look(model, cut(grey, centres[part], across[part], sizes[part]))]


def read_entries(grey: Picture, entries: Entries) -> list[Sight]:
    """A glance settles most entries. The others get ever closer looks, and all that was seen of them is blended."""
    sights = look_at("glance", grey, entries.centre, entries.across, entries.size)
    for closer in CLOSER_LOOKS:
        unsettled = [k for k, sight in enumerate(sights) if not sight.is_settled(closer.below)]
        again = entries[unsettled]
        change = np.array(closer.change) * again.size[:, 1:]
        seen = look_at("numbers", grey, again.centre + change[:, :2], again.across, again.size + change[:, 2:])
        for k, sight in zip(unsettled, seen, strict=True):
            sights[k] = blended([sights[k], sight], [1 - closer.share, closer.share])
    return by_likeness(sights)


def legibility(grey: Picture, entries: Entries, angles: Array) -> Array:
    """For each angle, how well the entries read if the writing is taken to run that way."""
    tried = entries[np.tile(np.arange(len(entries)), len(angles))]
    across = np.repeat(np.c_[np.cos(angles), np.sin(angles)], len(entries), axis=0)
    scores, marks, _ = run("glance", cut(grey, tried.centre, across, tried.size))
    surest_path = 1 / np.exp(scores - scores.max(2, keepdims=True)).sum(2).prod(1)
    votes = np.log(surest_path + 0.1) - np.log(chance(marks[:, MARKS.index("turned")]) + 0.01)
    return np.asarray(votes.reshape(len(angles), -1).mean(1))
