"""A draw that can be repeated from its seed, and keeps clubmates apart."""

import random
from collections import defaultdict
from collections.abc import Sequence

from pipeline.tournament.model import Entry, Seating
from pipeline.tournament.seating import meetings, renumbered

# A local search over swaps. All are chosen; where clubs are too large to keep apart, every try is used.
TRIES, TRIES_A_PLACE = 30_000, 4
TRIES_A_SCAN = 8  # for each place that meets a clubmate, before those places are listed again
STEP_BACK = 0.01  # the probability of taking a swap that adds one such meeting, to leave a local minimum


def drawn(seating: Seating, entries: Sequence[Entry], seed: int) -> Seating:
    """The same tables, with the places drawn among `entries`. A place is a start number's seats in all rounds."""
    generator = random.Random(seed)
    clubs = defaultdict(list)
    for entry in generator.sample(entries, len(entries)):
        clubs[entry.club.casefold() or entry.number].append(entry.number)
    club = {number: name for name, members in clubs.items() for number in members}

    # Players of one level never meet, so a club begins on one level as far as it fits.
    level = {place: level for table in seating[min(seating)].values() for level, place in enumerate(table)}
    places = sorted(generator.sample(sorted(club), len(club)), key=lambda place: level.get(place, len(club)))
    by_club = [number for members in sorted(clubs.values(), key=len, reverse=True) for number in members]
    holder = dict(zip(places, by_club, strict=True))

    opponents = defaultdict(list)
    for a, b in meetings(seating).elements():
        if a in club and b in club:
            opponents[a].append(b)
            opponents[b].append(a)

    def clubmates(place: int) -> int:
        return sum(club[holder[other]] == club[holder[place]] for other in opponents[place])

    to_try: list[int] = []
    best, cost, lowest = dict(holder), 0, 0
    for _ in range(TRIES + TRIES_A_PLACE * len(places)):
        if not to_try:
            if cost <= lowest:
                best, lowest = dict(holder), cost
            if not (to_try := list(filter(clubmates, places)) * TRIES_A_SCAN):
                break
        a, b = to_try.pop(), generator.choice(places)
        if not (at_a := clubmates(a)):
            continue
        before = at_a + clubmates(b)
        holder[a], holder[b] = holder[b], holder[a]
        worse = clubmates(a) + clubmates(b) - before
        if worse <= (generator.random() < STEP_BACK):
            cost += worse
        else:
            holder[a], holder[b] = holder[b], holder[a]
    return renumbered(seating, holder if cost < lowest else best)
