"""Every way in which one line may have come to look as it does: written rightly, or by a slip."""

from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game.slips import SlipModel
from pipeline.reconcile.ink import Floats, Ink, Ints
from pipeline.reconcile.options import Options

# All chosen, for speed. Each is how far behind the best, in natural logs, something is still followed.
CLEAN_DEPTH = 24.0
CARRIED_DEPTH = 18.0  # a slip that the sums carry may yet be borne out by them
UNCARRIED_DEPTH = 14.0  # one that they don't has less to gain
OPTION_DEPTH = 16.0
ANY_WRONG_CELL = 7.0  # the rough cost of a slip in a cell, for choosing the options
MOST_OPTIONS = 96


class Explanations(NamedTuple):
    option: Ints  # which right line each begins from
    written: Ints
    counted: Ints  # the line as the later sums take it
    slipped: Ints
    weights: Floats  # logs: the prior of the right line, of the slip, and the ink's likelihood


def promising(ink: Ink, rows: Ints, priors: Floats, most: int) -> Ints:
    """The places of the rows that are worth a closer look, were any of their cells a slip."""
    scores = np.maximum(ink.likelihoods(rows), ink.best_likelihoods - ANY_WRONG_CELL).sum(axis=1) + priors
    best = np.flatnonzero(scores > scores.max() - OPTION_DEPTH)
    return best if len(best) <= most else best[np.argpartition(-scores[best], most)[:most]]


def explanations_of(ink: Ink, options: Options, model: SlipModel) -> Explanations:
    chosen = promising(ink, options.rows, options.priors, MOST_OPTIONS)
    right, priors = options.rows[chosen], options.priors[chosen]
    clean = priors + ink.likelihoods(right).sum(axis=1)
    readings = ink.readings
    slips = priors[:, None] + model.log_chances(right[:, None], readings) + ink.likelihoods(readings).sum(axis=1)
    best = max(clean.max(), slips.max())
    kept = np.flatnonzero(clean > best - CLEAN_DEPTH)
    meant, read = np.nonzero(slips > best - CARRIED_DEPTH)
    weights = slips[meant, read]
    left = np.flatnonzero(weights > best - UNCARRIED_DEPTH)
    return Explanations(
        option=chosen[np.concatenate([kept, meant, meant[left]])],
        written=np.concatenate([right[kept], readings[read], readings[read[left]]]),
        counted=np.concatenate([right[kept], readings[read], right[meant[left]]]),
        slipped=np.repeat([0, 1], [len(kept), len(meant) + len(left)]),
        weights=np.concatenate([clean[kept], weights + log(model.carried), weights[left] + log(1 - model.carried)]),
    )
