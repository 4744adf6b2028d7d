"""The ways in which a scorer gets a line wrong."""

from random import Random

from pipeline.game import Points, Rules
from pipeline.game.points import minus, plus

HAND_SLIPS = ("sign", "value", "foreign-value", "uncarried", "carry", "both-score", "hidden-penalty", "digit")
MISWRITINGS = (*HAND_SLIPS, "subtotal", "total", "big-points", "penalty")
SLIPS = (*MISWRITINGS, "missing-hand", "extra-hand", "missing-total")


def slips_for(rules: Rules) -> list[str]:
    has_room = {
        "sign": rules.zero_sum,
        "carry": rules.notations != ("plain",),
        "value": bool(rules.legal),
        "foreign-value": bool(rules.legal),
        "digit": not rules.legal,
        "both-score": bool(rules.legal) and not rules.zero_sum,
        "hidden-penalty": bool(rules.penalties),
        "penalty": bool(rules.penalties),
        "big-points": bool(rules.big_points),
    }
    return [slip for slip in SLIPS if has_room.get(slip, True)]


def changed(points: Points, column: int, value: int) -> Points:
    return (*points[:column], value, *points[column + 1 :])


def with_wrong_digits(value: int, rng: Random) -> int:
    """Two digits swapped, one dropped, or one written for another."""
    digits = list(str(abs(value)))
    at, way = rng.randrange(len(digits)), rng.random()
    if at and way < 0.3:
        digits[at - 1 : at + 1] = digits[at], digits[at - 1]
    elif at and way < 0.4:
        del digits[at]
    else:
        digits[at] = rng.choice("0123456789")
    return int("".join(digits)) * (-1 if value < 0 else 1)


def miswrite_hand(slip: str, points: Points, origin: Points | None, rules: Rules, rng: Random) -> Points | None:
    """The hand as it is wrongly written, as running totals from `origin` if there is one.

    None where the slip cannot be made on this hand, or leaves a legal one: no sheet could show where that went wrong.
    """
    start = origin or (0,) * len(points)
    if not any(points):
        return None
    column = rng.choice([column for column, value in enumerate(points) if value])
    value, shown = points[column], plus(start, points)
    sizes = sorted({abs(value) for hand in rules.legal for value in hand} - {0})
    if slip == "uncarried":
        flips = rules.zero_sum and rng.random() < 0.6
        wrong = changed(shown, column, -shown[column] if flips else shown[column] + rng.choice([-10, -2, -1, 1, 2, 10]))
    elif slip == "digit":
        wrong = changed(shown, column, with_wrong_digits(shown[column], rng))
    elif slip == "sign":
        wrong = plus(start, changed(points, column, -value))
    elif slip == "value":
        size = rng.choice(sizes if rules.zero_sum else range(1, 16))
        wrong = plus(start, changed(points, column, size if value > 0 else -size))
    elif slip == "foreign-value":
        size = rng.choice([3, 4, 5, 7, 9, 10])
        pattern = [size * ((own > 0) - (own < 0)) for own in points]
        if rules.zero_sum and sum(pattern) != 0:
            pattern = [-sum(pattern) + own if own * sum(pattern) < 0 else own for own in pattern]
        wrong = plus(start, tuple(pattern))
    elif slip == "carry" and origin is not None:
        wrong = changed(shown, column, shown[column] + rng.choice([-10, -2, -1, 1, 2, 10]))
    elif slip == "both-score":
        wrong = plus(start, tuple(own or rng.choice([2, 2, 2, 5]) for own in points))
    elif slip == "hidden-penalty":
        wrong = plus(shown, rng.choice([line for line, first in rules.penalties.items() if first == 1]))
    else:
        return None
    step = minus(wrong, start)
    possible = any(step) and (rules.zero_sum or min(step) >= 0)
    return wrong if possible and not rules.allows(step) and step not in rules.second_lines else None


def miswrite_sum(points: Points, rules: Rules, rng: Random) -> Points:
    column, other = rng.sample(range(len(points)), 2)
    error = rng.choice([1, 2, 2, 4, 10, 10, 3, 5, 6, 8, 20]) * rng.choice([-1, 1])
    if not rules.legal and rng.random() < 0.6:  # larger numbers go wrong in larger ways
        error = rng.choice([with_wrong_digits(points[column], rng) - points[column] or 100, 10 * error])
    if not rules.zero_sum and points[column] + error < 0:
        error = -error
    if rules.zero_sum and points[column] and rng.random() < 0.1:
        error = -2 * points[column]
    wrong = changed(points, column, points[column] + error)
    # Some scorers make the line balance by taking the last number from the others.
    balances = rules.zero_sum and abs(error) > 1 and rng.random() < 0.4
    return changed(wrong, other, points[other] - error) if balances else wrong


def miswrite_big_points(big: tuple[float, ...], rng: Random) -> tuple[float, ...]:
    wrong = list(big)
    one, other = rng.sample(range(len(big)), 2)
    if big[one] != big[other] and rng.random() < 0.7:
        wrong[one], wrong[other] = big[other], big[one]
    else:
        winner = big.index(max(big))
        wrong[winner] += -1 if big[winner] >= 5 else 1
    return tuple(wrong)
