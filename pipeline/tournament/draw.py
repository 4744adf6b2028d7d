"""A draw that can be repeated from its seed, and keeps clubmates apart."""

import random
from collections import defaultdict
from collections.abc import Sequence

from pipeline.tournament.model import Entry, Seating
from pipeline.tournament.seating import meetings, renumbered

TRIES = 30_000  # of a swap, and four more for each place; where clubs are too large to keep apart, all are used


def drawn(seating: Seating, entries: Sequence[Entry], seed: int) -> Seating:
    """The same plan of tables, with its places drawn among `entries`. All others keep theirs."""
    chance = random.Random(seed)
    clubs = defaultdict(list)
    for entry in chance.sample(entries, len(entries)):
        clubs[entry.club.casefold() or entry.number].append(entry.number)
    club = {number: name for name, members in clubs.items() for number in members}

    # Players of one level never meet, so a club begins on one level as far as it fits.
    level = {place: level for table in seating[min(seating)].values() for level, place in enumerate(table)}
    places = sorted(chance.sample(sorted(club), len(club)), key=lambda place: level.get(place, len(club)))
    by_club = [number for members in sorted(clubs.values(), key=len, reverse=True) for number in members]
    holder = dict(zip(places, by_club, strict=True))

    opponents = defaultdict(list)
    for a, b in meetings(seating).elements():
        if a in club and b in club:
            opponents[a].append(b)
            opponents[b].append(a)

    def clubmates(place: int) -> int:
        return sum(club[holder[other]] == club[holder[place]] for other in opponents[place])

    troubled: list[int] = []
    best, cost, lowest = dict(holder), 0, 0
    for _ in range(TRIES + 4 * len(places)):
        if not troubled:
            if cost <= lowest:
                best, lowest = dict(holder), cost
            if not (troubled := list(filter(clubmates, places)) * 8):
                break
        a, b = troubled.pop(), chance.choice(places)
        if not (at_a := clubmates(a)):
            continue
        before = at_a + clubmates(b)
        holder[a], holder[b] = holder[b], holder[a]
        worse = clubmates(a) + clubmates(b) - before
        if worse <= (chance.random() < 0.01):  # now and then a step back, to get out of a dead end
            cost += worse
        else:
            holder[a], holder[b] = holder[b], holder[a]
    return renumbered(seating, holder if cost < lowest else best)
