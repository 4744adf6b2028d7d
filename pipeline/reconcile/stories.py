"""Every way in which one line may have come to look as it does: written rightly, or by a slip."""

from math import log
from typing import NamedTuple

import numpy as np

from pipeline.reconcile.habits import Habit, Options, slip_priors
from pipeline.reconcile.ink import Floats, Ink, Ints

DEPTH = 24.0  # stories this much less probable than the best are not followed
MOST_OPTIONS = 96


class Stories(NamedTuple):
    option: Ints  # which right line each begins from
    written: Ints
    counted: Ints  # the line as the later sums take it
    slipped: Ints
    weights: Floats  # logs: the prior of the right line, of the slip, and the ink's likelihood


def promising(ink: Ink, options: Options, most: int) -> Ints:
    """The options worth a closer look, were any of their cells a slip."""
    scores = np.maximum(ink.likelihoods(options.rows), ink.best_likelihoods - 7.0).sum(axis=1) + options.priors
    best = np.flatnonzero(scores > scores.max() - DEPTH + 8.0)
    return best if len(best) <= most else best[np.argpartition(-scores[best], most)[:most]]


def stories_of(ink: Ink, options: Options, habit: Habit) -> Stories:
    chosen = promising(ink, options, MOST_OPTIONS)
    right, priors = options.rows[chosen], options.priors[chosen]
    clean = priors + ink.likelihoods(right).sum(axis=1)
    readings = ink.readings()
    slips = priors[:, None] + slip_priors(right, readings, habit) + ink.likelihoods(readings).sum(axis=1)
    least = max(clean.max(), slips.max()) - DEPTH
    kept = np.flatnonzero(clean > least)
    # A slip that the sums carry may yet be borne out by them; one that they don't has nothing more to gain.
    meant, read = np.nonzero(slips > least + 6.0)
    weights = slips[meant, read]
    left = np.flatnonzero(weights > least + 10.0)
    return Stories(
        option=chosen[np.concatenate([kept, meant, meant[left]])],
        written=np.concatenate([right[kept], readings[read], readings[read[left]]]),
        counted=np.concatenate([right[kept], readings[read], right[meant[left]]]),
        slipped=np.repeat([0, 1], [len(kept), len(meant) + len(left)]),
        weights=np.concatenate([clean[kept], weights + log(habit.carried), weights[left] + log(1 - habit.carried)]),
    )
