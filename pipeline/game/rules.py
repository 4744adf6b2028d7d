"""A rules file, spelled out: every legal row in every column order."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from operator import add
from typing import Any

from pipeline.game.schema import SETTINGS, check, check_game
from pipeline.refusal import Refusal

Points = tuple[int, ...]
"""A whole number for each column."""


@dataclass(frozen=True, eq=False)
class Rules:
    text: str = field(repr=False)
    settings: dict[str, Any]
    name: str
    title: str
    entrant: str
    columns: int
    seating: str
    ranking: tuple[str, ...]
    notations: tuple[str, ...]
    plain_until: int | None
    set_length: int | None
    big_points: tuple[int, ...]
    fine: int | None
    prize: int | None
    forfeit: int | None
    legal: dict[Points, float] = field(repr=False)  # a hand on one line, and how probable it is
    second_lines: dict[Points, tuple[Points, ...]] = field(repr=False)  # what may follow a line under its hand number
    penalties: dict[Points, int] = field(repr=False)  # a penalty line, and the first hand for which it may be given

    def __eq__(self, other: object) -> bool:
        """All the rest follows from these two, and is slow to compare."""
        return isinstance(other, Rules) and (self.text, self.settings) == (other.text, other.settings)

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def rounds(self) -> int:
        return int(self.settings["rounds"])

    @property
    def hands(self) -> int | None:
        """The hands on a sheet; None where a sheet holds any number of sets."""
        return self.settings.get("hands")

    @property
    def match_points(self) -> tuple[int, ...]:
        return tuple(self.settings.get("match_points", ()))

    @cached_property
    def zero_sum(self) -> bool:
        return not any(map(sum, self.legal))

    def with_settings(self, settings: Mapping[str, Any]) -> "Rules":
        return parse_rules(self.text, self.settings | dict(settings))


def parse_rules(text: str, settings: Mapping[str, Any] | None = None) -> Rules:
    """`settings` are a tournament's own, and go over those in the text."""
    try:
        game = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("rules.not-toml", reason=str(error)) from None
    check_game(game)
    check(settings or {}, {key: SETTINGS[key] for key in game["settings"]})
    chosen = game["settings"] | dict(settings or {})
    legal, second_lines = spell_out_hands(game["hands"])
    return Rules(
        text=text,
        settings=chosen,
        name=game["name"],
        title=game.get("title", game["name"]),
        entrant=game["entrant"],
        columns=game["columns"],
        seating=game["seating"],
        ranking=tuple(game["ranking"]),
        notations=tuple(game["notations"]),
        plain_until=game.get("plain_until"),
        set_length=game.get("set_length"),
        big_points=tuple(game.get("big_points", ())),
        fine=game.get("fine"),
        prize=game.get("prize"),
        forfeit=game.get("forfeit"),
        legal=legal,
        second_lines=second_lines,
        penalties=spell_out_penalties(game.get("penalties", ()), game["columns"], chosen.get("penalty_form", "either")),
    )


def spell_out_hands(hands: Sequence[Mapping[str, Any]]) -> tuple[dict[Points, float], dict[Points, tuple[Points, ...]]]:
    legal: dict[Points, float] = defaultdict(float)
    second_lines: dict[Points, set[Points]] = defaultdict(set)
    all_shares = sum(hand.get("often", 1) for hand in hands)
    for hand in hands:
        rows = [(row, 3) for row in hand["rows"]]
        if hand.get("can_be_lost"):
            rows += [([-value for value in row], 1) for row in hand["rows"]]
        share = hand.get("often", 1) / all_shares / sum(weight for _, weight in rows)
        for row, weight in rows:
            beside = hand.get("with_line", [0] * len(row))
            orders = sorted(set(permutations(zip(row, beside, strict=True))))
            for order in orders:
                line, other = zip(*order, strict=True)
                legal[tuple(map(add, line, other))] += share * weight / len(orders)
                if any(other):
                    second_lines[line].add(other)
                    second_lines[other].add(line)
    return dict(legal), {line: tuple(sorted(others)) for line, others in second_lines.items()}


def spell_out_penalties(penalties: Sequence[Mapping[str, int]], columns: int, form: str) -> dict[Points, int]:
    lines: dict[Points, int] = {}
    for penalty in penalties:
        points, others = penalty["points"], columns - 1
        shares = [] if form == "paid" else [0]
        if form != "one-sided" and points % others == 0:
            shares.append(points // others)
        for share in shares:
            for line in permutations([-points, *[share] * others]):
                lines[line] = penalty.get("from_hand", 1)
    return lines
