"""How well handwriting fits each of many spellings, by the forward algorithm of CTC."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pipeline.lettering import ALPHABET, BLANK, COSTS_PER_NAT, Writing

Array = NDArray[np.float64]
SHORTLIST = 300  # chosen: spellings that are scored in full, of some 10,000 that 400 players have
_CODES = bytes.maketrans(ALPHABET.encode("latin-1"), bytes(range(len(ALPHABET))))


def chances_in(writing: Writing) -> Array:
    """A row for each step, a column for each sign of the alphabet."""
    return np.exp(np.frombuffer(writing.costs, np.uint8).reshape(-1, len(ALPHABET)) / -COSTS_PER_NAT)


def likeliest_spelling(writing: Writing) -> str:
    signs = chances_in(writing).argmax(1)
    return "".join(ALPHABET[sign] for sign in signs[np.diff(signs, prepend=0) != 0]).replace(BLANK, "")


class Lexicon:
    def __init__(self, spellings: Iterable[str]) -> None:
        self.spellings = sorted(spellings)
        self.lengths = np.array([len(spelling) for spelling in self.spellings], int)
        longest = self.lengths.max(initial=1)
        padded = "".join(spelling.ljust(longest, BLANK) for spelling in self.spellings)
        self.letters = np.frombuffer(padded.encode("latin-1").translate(_CODES), np.uint8).reshape(-1, longest)

    @cached_property
    def counts(self) -> NDArray[np.float32]:
        """Of each letter in each spelling, as a unit vector."""
        counts = np.zeros((len(self.spellings), len(ALPHABET)), np.float32)
        np.add.at(counts, (np.arange(len(counts))[:, None], self.letters), 1)
        counts = counts[:, 1:]
        counts /= np.maximum(np.linalg.norm(counts, axis=1, keepdims=True), 1)
        return counts

    def likelihoods(self, writing: Writing) -> dict[str, float]:
        """Natural logs, for the spellings whose letter counts are most like the writing's, by their cosine."""
        chances = chances_in(writing)
        chosen = np.arange(len(self.spellings))
        if len(chosen) > SHORTLIST:
            new_letters = np.maximum(np.diff(chances, axis=0, prepend=0), 0).sum(0)[1:].astype(np.float32)
            chosen = np.argpartition(-(self.counts @ new_letters), SHORTLIST)[:SHORTLIST]
        scores = forward(chances, self.letters[chosen], self.lengths[chosen])
        return {self.spellings[at]: score for at, score in zip(chosen.tolist(), scores.tolist(), strict=True)}


def forward(chances: Array, letters: NDArray[np.uint8], lengths: NDArray[np.int64]) -> Array:
    """The log of each spelling's chance. `on` is the chance of being at each letter; `after`, in the blank after it."""
    # The types and the order in memory are those that NumPy would otherwise make at every step.
    signs = np.ascontiguousarray(letters[:, : lengths.max(initial=1)].T, np.intp)
    differs = (signs[1:] != signs[:-1]).astype(float)  # a double letter needs a blank between
    on, after = np.zeros(signs.shape), np.zeros((len(signs) + 1, signs.shape[1]))
    after[0] = 1
    for step in chances:
        arriving = on + after[:-1]
        arriving[1:] += on[:-1] * differs
        after[1:] += on
        after *= step[ALPHABET.index(BLANK)]
        on = arriving * step.take(signs)
    each = np.arange(len(lengths))
    return np.log(on[lengths - 1, each] + after[lengths, each] + np.finfo(float).tiny)
