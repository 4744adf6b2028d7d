"""Which entries get a closer look, and what comes of it.

The model for that alone knows what is no plain number: changed entries, crosses and ticks, sideways or very long ones.
A model as small as the glance grows less sure of ordinary digits if it is taught such things.
"""

from pipeline.reading.recognition import Recognition, blended
from pipeline.readings import LIKELY

# All chosen, with `benchmarks.changed` and `benchmarks.any_paper`.
MAYBE_STRUCK = (0.15, 0.95)  # probabilities
HEAVY, VERY_HEAVY = 0.25, 0.55  # natural logs of an entry's darkness against the page's usual
BEYOND_DOUBT = 0.9998  # the glance's confidence, from which only a very heavy entry is looked at
NO_NUMBER = 0.9  # a probability
LETTER, SIDEWAYS = 0.3, 0.85  # a part of a sideways word: its least probability of letters; that plus being turned
SHARE, ODD_SHARE = 0.85, 0.97  # what the closer look counts for


def needs_closer_look(glanced: Recognition, heaviness: float) -> bool:
    if not glanced.is_settled():
        return True
    if glanced.marks.word > LIKELY or glanced.marks.struck > MAYBE_STRUCK[1]:
        return False
    is_heavy = heaviness > (VERY_HEAVY if glanced.confidence > BEYOND_DOUBT else HEAVY)
    return is_heavy or glanced.marks.struck > MAYBE_STRUCK[0]


def oddness(read: Recognition) -> float:
    """About the probability that it is something which the other number models never met."""
    return max(read.marks.overwritten, float(max(read.spellings[""], read.marks.word) > NO_NUMBER))


def with_closer_look(glanced: Recognition, closer: Recognition, overwritten: float) -> Recognition:
    closer = closer._replace(marks=closer.marks._replace(overwritten=overwritten))
    share = SHARE + (ODD_SHARE - SHARE) * oddness(closer)
    both = blended([glanced, closer], [1 - share, share])
    sideways = closer.marks.word > LETTER and closer.marks.word + glanced.marks.turned > SIDEWAYS
    printed = (glanced.marks.printed + closer.marks.printed) / 2  # each takes some neat hands for print
    marks = both.marks._replace(
        word=max(both.marks.word, NO_NUMBER * sideways), printed=printed, overwritten=overwritten
    )
    return both._replace(marks=marks)
