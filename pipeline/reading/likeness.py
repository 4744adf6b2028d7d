"""One person wrote the whole page, so an unclear digit is probably the one whose other instances it looks like.

The glance model gives each digit a shape: a unit vector that lies close to those of the same digit in the same hand.
No rule of any game comes into this, so it cannot repair a slip.
"""

from collections.abc import Sequence
from functools import cache
from math import exp
from typing import Any

import numpy as np

from pipeline.reading.recognition import Recognition
from pipeline.reading.spelling import likeliest_first
from pipeline.readings import LIKELY

# Chosen; `training.shapes` then teaches the shapes to give the best readings under them.
GAIN = 20.0  # log-likelihood for each unit of likeness
USUAL = 0.8  # a likeness that says nothing either way
TRUST = 0.8  # what the models' own log-likelihoods count for beside it, since both go by the same ink
CONFIDENCE_POWER = 2  # a shape stands for its digit by this power of its reading's confidence


def evidence(shapes: Any, shares: Any) -> Any:
    """For each shape and each of the ten digits, how far the page's other shapes speak for it, in logs.

    `shares` says how far each shape stands for each digit. Both are arrays, or in training tensors.
    """
    likeness, others = shapes @ (shapes.T @ shares) - shares, shares.sum(0) - shares
    return GAIN * (likeness - USUAL * others) / (others + 1)


@cache
def digits_of(text: str) -> tuple[int, ...]:
    return tuple(int(sign) for sign in text if sign.isdigit())


def by_likeness(found: Sequence[Recognition]) -> list[Recognition]:
    written = {
        k: digits
        for k, recognition in enumerate(found)
        if len(digits := digits_of(recognition.best)) == len(recognition.shapes) > 0
        and max(recognition.marks.word, recognition.marks.printed) < LIKELY
    }
    weighed = list(found)
    if written:
        trust = [found[k].confidence ** CONFIDENCE_POWER for k, digits in written.items() for _ in digits]
        shares = np.eye(10)[np.concatenate(list(written.values()))] * np.c_[trust]
        rows = iter(evidence(np.concatenate([found[k].shapes for k in written]), shares).tolist())
        for k, digits in written.items():
            logs = [next(rows) for _ in digits]
            if not (found[k].is_settled() and all(row[d] == max(row) for row, d in zip(logs, digits, strict=True))):
                weighed[k] = reweighed(found[k], logs)
    return weighed


def reweighed(recognition: Recognition, logs: list[list[float]]) -> Recognition:
    """The spellings with that many digits share out their chance anew."""
    rivals = {text: chance for text, chance in recognition.spellings.items() if len(digits_of(text)) == len(logs)}
    weights = {
        text: chance**TRUST * exp(sum(map(list.__getitem__, logs, digits_of(text)))) for text, chance in rivals.items()
    }
    scale = sum(rivals.values()) / sum(weights.values())
    spellings = recognition.spellings | {text: weight * scale for text, weight in weights.items()}
    swayed = not recognition.is_settled() or spellings[recognition.best] < LIKELY
    return recognition._replace(spellings=likeliest_first(spellings), swayed=swayed)
