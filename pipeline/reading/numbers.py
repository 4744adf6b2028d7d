"""Reads entries with the number models: a small one for a glance at each, and larger ones for closer looks."""

from dataclasses import replace
from itertools import pairwise, starmap

import numpy as np

from pipeline.reading.crops import MARKS, MOST_CROPS, EntryMarks, cut
from pipeline.reading.entries import Entries, unit
from pipeline.reading.likeness import by_likeness
from pipeline.reading.model import chance, run
from pipeline.reading.oddities import needs_closer_look, oddness, with_closer_look
from pipeline.reading.overwriting import heaviness, overwriting
from pipeline.reading.pixels import Array, Picture
from pipeline.reading.recognition import Recognition, blended
from pipeline.reading.spelling import digit_steps, spellings
from pipeline.readings import LIKELY

# All chosen. A second opinion is on a slightly different crop, so that one bad cut does not mislead all three models.
SURE_ENOUGH, OPINION_SHARE = 0.97, 0.5  # the confidence that needs no second opinion, and what one counts for
OTHER_CROP = np.array([-0.04, 0.02, 0.2, 0.06])  # shifted across and down, wider and taller, in digit heights
BATCH = 32  # crops for one run of a model: they stay in the processor's cache
LEGIBLE_FLOOR, TURNED_FLOOR = 0.1, 0.01  # probabilities, chosen: they limit what one entry's vote can count for


def recognise(model: str, crops: Array) -> list[Recognition]:
    if not len(crops):
        return []
    outputs = [run(model, crops[k : k + BATCH]) for k in range(0, len(crops), BATCH)]
    scores, marks, *shapes = (np.concatenate(output) for output in zip(*outputs, strict=True))
    by_crop = [digit_shapes(scores, along) for along in shapes]  # only the glance gives them
    return list(map(Recognition, spellings(scores), starmap(EntryMarks, chance(marks).tolist()), *by_crop))


def digit_shapes(scores: Array, shapes: Array) -> list[Array]:
    steps = digit_steps(scores)
    of_digits = unit(shapes[steps])
    return [of_digits[start:end] for start, end in pairwise([0, *steps.sum(1).cumsum().tolist()])]


def recognise_at(model: str, grey: Picture, entries: Entries) -> list[Recognition]:
    parts = (entries[k : k + MOST_CROPS] for k in range(0, len(entries), MOST_CROPS))
    return [one for part in parts for one in recognise(model, cut(grey, part.centre, part.across, part.size))]


def read_entries(grey: Picture, entries: Entries) -> list[Recognition]:
    """A glance settles most entries. The others get a closer look, and those still in doubt a second opinion."""
    found = recognise_at("glance", grey, entries)
    heavy = heaviness(grey, entries, np.array([one.best.strip("+-") != "" for one in found]))
    darkness, _, inks = heavy.T.tolist()
    if unsettled := [k for k, glanced in enumerate(found) if needs_closer_look(glanced, darkness[k])]:
        looks = recognise_at("oddities", grey, entries[unsettled])
        overwritten = overwriting([look.marks for look in looks], heavy[unsettled]).tolist()
        for k, look, over in zip(unsettled, looks, overwritten, strict=True):
            found[k] = with_closer_look(found[k], look, over)
    in_doubt = [k for k in unsettled if not found[k].is_settled(SURE_ENOUGH) and oddness(found[k]) < LIKELY]
    for k, opinion in zip(in_doubt, recognise_at("numbers", grey, cut_otherwise(entries[in_doubt])), strict=True):
        found[k] = with_second_opinion(found[k], opinion)
    return by_likeness([one._replace(ink=ink) for one, ink in zip(found, inks, strict=True)])


def cut_otherwise(entries: Entries) -> Entries:
    change = OTHER_CROP * entries.size[:, 1:]
    return replace(entries, centre=entries.centre + change[:, :2], size=entries.size + change[:, 2:])


def with_second_opinion(first: Recognition, second: Recognition) -> Recognition:
    """Its model knows only plain numbers, so it has less say in what may be none, and none in overwriting."""
    share = OPINION_SHARE * (1 - max(first.spellings[""], first.marks.word))
    both = blended([first, second], [1 - share, share])
    return both._replace(marks=both.marks._replace(overwritten=first.marks.overwritten))


def legibility(grey: Picture, entries: Entries, angles: Array) -> Array:
    """For each angle, how well the entries read if the writing is taken to run that way."""
    tried = entries[np.tile(np.arange(len(entries)), len(angles))]
    across = np.repeat(np.c_[np.cos(angles), np.sin(angles)], len(entries), axis=0)
    scores, marks, _ = run("glance", cut(grey, tried.centre, across, tried.size))
    best_path = 1 / np.exp(scores - scores.max(2, keepdims=True)).sum(2).prod(1)
    votes = np.log(best_path + LEGIBLE_FLOOR) - np.log(chance(marks[:, MARKS.index("turned")]) + TURNED_FLOOR)
    return np.asarray(votes.reshape(len(angles), -1).mean(1))
