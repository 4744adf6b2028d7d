"""A game's rules, as read from a rules file. Code asks for the property that it needs, never which game it is."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, product
from typing import Any, NamedTuple

from pipeline.game.hands import MOST_REPAIRS, ColumnRule, in_first_columns, spell_out_hands, spell_out_penalties
from pipeline.game.points import Points
from pipeline.game.schema import MOST_POINTS, SETTINGS, check, check_game
from pipeline.game.stakes import stake_shapes, stakes_in, with_stakes
from pipeline.game.upgrade import upgraded
from pipeline.refusal import Refusal


class Terms(NamedTuple):
    """The game's own words, as parts of the keys of messages."""

    round: str = "round"  # or "set"
    hand: str = "hand"  # or "game"


@dataclass(frozen=True, eq=False)
class Rules:
    text: str = field(repr=False)
    settings: dict[str, Any]
    name: str
    title: str
    terms: Terms
    entrant: str  # "player" or "pair"
    seats: tuple[int, ...]  # the numbers of entrants that a table may have
    table_size: int  # the one of these that seating aims for
    movement: str  # "rotation" or "walking"
    bye: str | None  # what a round without opponents is worth: "average"; with None, stand-ins fill the table
    several_results: bool  # whether one sheet may hold several rounds
    scores: tuple[str, ...]  # the named scores of a result
    ranking: tuple[str, ...]  # the scores that rank the entrants, the most important first
    notations: tuple[str, ...]
    plain_until: int | None
    big_points: tuple[int, ...]
    fine: int | None
    prize: int | None
    prize_name: str  # of the hand that earns it; empty if the file gives none
    forfeit: int | None
    wrong_table_void: bool  # whether hands that were played at another table than the seating's count for nothing
    hand_names: tuple[str, ...]  # of the kinds of listed hands
    two_line_names: tuple[str, ...]  # of those among them that may be written on two lines
    column_rules: tuple[ColumnRule, ...]  # for each of an entrant's columns; none where the hands are listed
    legal: dict[Points, float] = field(repr=False)  # the listed hands, and how probable each is
    second_lines: dict[Points, tuple[Points, ...]] = field(repr=False)  # what may follow a line under its hand number
    penalties: dict[Points, int] = field(repr=False)  # one penalty, and the first hand for which it may be given

    def __eq__(self, other: object) -> bool:
        """All the rest follows from these two, and is slow to compare."""
        return isinstance(other, Rules) and (self.text, self.settings) == (other.text, other.settings)

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def rounds(self) -> int:
        return int(self.settings["rounds"])

    @property
    def hands_per_result(self) -> int | None:
        """None where a table plays any number of hands."""
        return self.settings.get("hands")

    @property
    def hands_per_sheet(self) -> int | None:
        """None where a sheet holds any number of hands, or of results."""
        return None if self.several_results else self.hands_per_result

    @property
    def match_points(self) -> tuple[int, ...]:
        return tuple(self.settings.get("match_points", ()))

    @cached_property
    def columns_each(self) -> int:
        """The columns that one entrant has on paper."""
        return len(self.column_rules) or 1

    @property
    def column_names(self) -> tuple[str, ...]:
        """What stands over each of an entrant's columns, where he has several."""
        return tuple(rule.name for rule in self.column_rules) if self.columns_each > 1 else ()

    @property
    def widths(self) -> tuple[int, ...]:
        """The numbers of columns that a sheet may have."""
        return tuple(entrants * self.columns_each for entrants in self.seats)

    @cached_property
    def zero_sum(self) -> bool:
        return all(rule.sum == 0 for rule in self.column_rules) and not any(map(sum, self.legal))

    @cached_property
    def has_minuses(self) -> bool:
        """Whether hands hold entries below 0, which a scorer may sum apart or strike out against the pluses."""
        return any(rule.least < 0 for rule in self.column_rules) or any(min(hand) < 0 for hand in self.legal)

    @property
    def zero_words(self) -> tuple[str, ...]:
        """The words that a scorer may write in a hand for nothing scored."""
        return tuple(word for rule in self.column_rules for word in rule.zero_words)

    def allows(self, hand: Sequence[float]) -> bool:
        """Whether a hand may be this: its own values, one for each column, with 0 for an empty cell."""
        if not self.column_rules:
            return tuple(hand) in self.legal
        faults = (rule.fault(hand[first :: self.columns_each]) for first, rule in enumerate(self.column_rules))
        return len(hand) in self.widths and not any(faults)

    def nearest_hands(self, hand: Points) -> list[Points]:
        """Where the hands are not listed: the legal ones that differ from this in the fewest cells."""
        by_column = [rule.repairs(hand[first :: self.columns_each]) for first, rule in enumerate(self.column_rules)]
        choices = islice(product(*by_column), MOST_REPAIRS) if by_column else ()
        return [tuple(chain.from_iterable(zip(*columns, strict=True))) for columns in choices]

    def by_entrant(self, by_column: Sequence[int]) -> Points:
        """Each entrant's columns added up."""
        if (each := self.columns_each) == 1:
            return tuple(by_column)
        return tuple(sum(by_column[first : first + each]) for first in range(0, len(by_column), each))

    def by_column(self, by_entrant: Sequence[int]) -> Points:
        """Each entrant's value in the first of his columns, as on a total line."""
        return in_first_columns(by_entrant, self.columns_each)


def read_game(text: str) -> dict[str, Any]:
    """A rules file of any version, checked, in today's terms."""
    try:
        game = upgraded(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("rules.not-toml", reason=str(error)) from None
    check_game(game)
    return game


def parse_rules(text: str, settings: Mapping[str, Any] | None = None) -> Rules:
    """`settings` are a tournament's own, and go over those in the text."""
    game = read_game(text)
    check(settings or {}, {key: SETTINGS[key] for key in game["settings"]} | stake_shapes(game))
    unchanged = stakes_in(game).items()
    chosen = game["settings"] | dict(setting for setting in (settings or {}).items() if setting not in unchanged)
    game = with_stakes(game, chosen)
    seats = tuple(sorted(set(game["seats"])))
    column_rules = tuple(map(column_rule, game.get("columns", ())))
    legal, second_lines = spell_out_hands(game.get("hands", ()))
    penalty_form = chosen.get("penalty_form", "either")
    return Rules(
        text=text,
        settings=chosen,
        name=game["name"],
        title=game.get("title", game["name"]),
        terms=Terms(**game.get("terms", {})),
        entrant=game["entrant"],
        seats=seats,
        table_size=game.get("table_size", seats[len(seats) // 2]),
        movement=game.get("movement", "rotation"),
        bye=game.get("bye"),
        several_results=game.get("several_results", False),
        scores=tuple(game.get("scores", game["ranking"])),
        ranking=tuple(game["ranking"]),
        notations=tuple(game["notations"]),
        plain_until=game.get("plain_until"),
        big_points=tuple(game.get("big_points", ())),
        fine=game.get("fine"),
        prize=game.get("prize"),
        prize_name=prize_name(game),
        forfeit=game.get("forfeit"),
        wrong_table_void=game.get("wrong_table_void", False),
        hand_names=tuple(hand.get("name", "") for hand in game.get("hands", ())),
        two_line_names=tuple(hand.get("name", "") for hand in game.get("hands", ()) if "with_line" in hand),
        column_rules=column_rules,
        legal=legal,
        second_lines=second_lines,
        penalties=spell_out_penalties(game.get("penalties", ()), seats, len(column_rules) or 1, penalty_form),
    )


def prize_name(game: Mapping[str, Any]) -> str:
    paying = (hand for hand in game.get("hands", ()) if any(game.get("prize") in row for row in hand["rows"]))
    return str(game.get("prize_name") or next((hand.get("name", "") for hand in paying), ""))


def column_rule(column: Mapping[str, Any]) -> ColumnRule:
    defaults = {"least": -MOST_POINTS, "most": MOST_POINTS}
    return ColumnRule(**{**defaults, **column, "zero_words": tuple(column.get("zero_words", ()))})
