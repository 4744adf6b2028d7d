"""From a table's totals to its places: the scorer's tie point, then the big points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from operator import add

from pipeline.game.points import Points
from pipeline.game.rules import Rules


@dataclass(frozen=True)
class Outcome:
    small: Points  # with the tie point
    big: tuple[float, ...]  # empty in a game without big points
    places: tuple[int, ...]  # from 1; level players share the better place
    winner: int | None  # the entrant who is first alone
    scores: Mapping[str, tuple[float, ...]]  # by the rules' names


def named_scores(small: Sequence[float], big: Sequence[float], rules: Rules) -> dict[str, tuple[float, ...]]:
    """A result's scores under the rules' names, a value for each entrant. `small` includes the tie point."""
    best, everyone = max(small), sum(small)
    first_alone = list(small).count(best) == 1
    scores = {
        "big": tuple(big),
        "small": tuple(small),
        "wins": tuple(int(first_alone and own == best) for own in small),
        "points": tuple(small),
        "scored": tuple(small),
        "conceded": tuple(everyone - own for own in small),
        "difference": tuple(own - (everyone - own) for own in small),
    }
    return {name: scores[name] for name in rules.scores}


def tie_point(
    totals: Sequence[int], rules: Rules, scorer: int | None = None, lowest: int | None = None, *, balanced: bool = True
) -> Points:
    """What the tie point adds to each column. If unknown, the scorer is the first column, the lowest card the last."""
    columns = range(len(totals))
    if scorer is None:
        scorer = min(column for column in columns if column != lowest)
    if lowest is None:
        lowest = max(column for column in columns if column != scorer)
    due = {
        "scorer-tied": list(totals).count(totals[scorer]) > 1,
        "any-tie": len(set(totals)) < len(totals),
        "balanced-sheet": balanced,
        "off": False,
    }[rules.settings.get("tie_point", "off")]
    return tuple(due * ((column == scorer) - (column == lowest)) for column in columns)


def settle(
    totals: Sequence[int], rules: Rules, scorer: int | None = None, lowest: int | None = None, *, balanced: bool = True
) -> Outcome:
    small = tuple(map(add, totals, tie_point(totals, rules, scorer, lowest, balanced=balanced)))
    places = tuple(1 + sum(other > own for other in small) for own in small)
    big: list[float] = []
    for column, place in enumerate(places if rules.big_points else ()):
        level = places.count(place)
        bonus = place == 1 and has_all_pluses(totals, column, rules)
        share = sum(rules.big_points[place - 1 : place - 1 + level]) / level + bonus
        big.append(int(share) if share.is_integer() else share)
    winner = places.index(1) if places.count(1) == 1 else None
    return Outcome(small, tuple(big), places, winner, named_scores(small, big, rules))


def has_all_pluses(totals: Sequence[int], column: int, rules: Rules) -> bool:
    best_other = max(total for other, total in enumerate(totals) if other != column)
    alone = {"only-plus": best_other <= 0, "others-negative": best_other < 0, "off": False}
    return totals[column] > 0 and alone[rules.settings.get("plus_bonus", "off")]


def open_questions(
    totals: Sequence[int], rules: Rules, scorer: int | None = None, lowest: int | None = None, *, balanced: bool = True
) -> tuple[str, ...]:
    """Which of "scorer" and "lowest" is not known, though the result depends on it."""
    points = {
        (who, low): tie_point(totals, rules, who, low, balanced=balanced)
        for who, low in permutations(range(len(totals)), 2)
        if scorer in (None, who) and lowest in (None, low)
    }
    if len(set(points.values())) < 2:
        return ()
    return tuple(question for question, known in (("scorer", scorer), ("lowest", lowest)) if known is None)
