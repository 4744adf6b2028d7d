"""Random hands of any game, made as play makes them rather than as the audit checks them."""

from collections.abc import Callable
from random import Random

from pipeline.game import Points, Rules
from pipeline.game.hands import ColumnRule

Dealer = Callable[[int], Points]
"""Gives the points of the hand with this number."""

STAKES = (1, 1, 1, 5, 10, 10, 25, 100)
GAME_VALUES = (1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 12)


def dealer_for(rules: Rules, entrants: int, rng: Random) -> Dealer:
    if rules.legal:
        # Every table plays differently, so that no reader can lean on the shares in the rules file.
        spread = rng.uniform(0.5, 1.1)
        weights = [share**spread for share in rules.legal.values()]
        return lambda _: rng.choices(list(rules.legal), weights)[0]
    stake, uneven = rng.choice(STAKES), rng.choice([0, 0, 0.1, 1])

    def cells(rule: ColumnRule, hand: int) -> list[int]:
        if rule.sum is None:
            return [bonus(rule, rng) for _ in range(entrants)]
        players = min(rule.playing or entrants, entrants)
        points = shares(rule.sum, players, rng) if rule.sum else payments(stake, players, uneven, rng)
        for _ in range(entrants - players):
            points.insert(hand % entrants, 0)
        return points

    def deal(hand: int) -> Points:
        columns = [cells(rule, hand) for rule in rules.column_rules]
        return tuple(column[entrant] for entrant in range(entrants) for column in columns)

    return deal


def bonus(rule: ColumnRule, rng: Random) -> int:
    return (
        0 if rng.random() < 0.55 else min(rule.most, rule.least + rule.step * rng.choice([0, 0, 0, 2, 2, 3, 5, 8, 12]))
    )


def shares(whole: int, players: int, rng: Random) -> list[int]:
    """Now and then one side takes all."""
    takes_all = rng.random() < 0.2
    cuts = sorted(rng.choice([0, whole]) if takes_all else rng.randint(1, whole - 1) for _ in range(players - 1))
    return [end - start for start, end in zip([0, *cuts], [*cuts, whole], strict=True)]


def payments(stake: int, players: int, uneven: float, rng: Random) -> list[int]:
    """One against all, two against two or, with the probability `uneven`, each for himself."""
    value = stake * rng.choice(GAME_VALUES) * rng.choice([1, 1, -1])
    if rng.random() < uneven:
        points = [stake * rng.randint(1, 30) * rng.choice([1, -1]) for _ in range(players - 1)]
    elif players == 4 and rng.random() < 0.65:
        points = [value, value, -value]
    else:
        points = [-value] * (players - 1)
    points.append(-sum(points))
    rng.shuffle(points)
    return points
