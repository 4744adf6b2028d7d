"""What a club can change of its game's stakes in a form, and the settings that such a form comes to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.game.rules import read_game
from pipeline.game.stakes import STAKE_SETTINGS, stakes_in
from pipeline.intake.typed.cells import SIGNS
from pipeline.refusal import LONGEST_QUOTE, Refusal
from pipeline.usecases.open_tournament import reading

WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")


@dataclass(frozen=True)
class HandStakes:
    name: str
    rows: str  # a line for each, such as "12 -4 -4 -4"
    can_be_lost: bool  # each row is legal with its signs turned round too


@dataclass(frozen=True)
class PenaltyStakes:
    points: int
    from_hand: int


@dataclass(frozen=True)
class Stakes:
    """Each is empty where the game has no such thing."""

    hands: tuple[HandStakes, ...]
    big_points: tuple[int, ...]  # by place
    penalties: tuple[PenaltyStakes, ...]


def stakes(tournament_file: Path, *, as_in_rules_file: bool = False) -> Stakes:
    with reading(tournament_file) as opened:
        game = read_game(opened.rules.text)
        now = stakes_in(game) | ({} if as_in_rules_file else opened.rules.settings)
    hands = zip(game.get("hands", ()), now.get("stakes", ()), strict=True)
    penalties = zip(game.get("penalties", ()), now.get("penalties", ()), strict=True)
    return Stakes(
        tuple(HandStakes(hand.get("name", ""), as_text(rows), hand.get("can_be_lost", False)) for hand, rows in hands),
        tuple(now.get("big_points", ())),
        tuple(PenaltyStakes(points, penalty.get("from_hand", 1)) for penalty, points in penalties),
    )


def without_stakes(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in STAKE_SETTINGS}


def as_text(rows: Sequence[Sequence[int]]) -> str:
    return "\n".join(" ".join(map(str, row)) for row in rows)


def as_settings(
    tournament_file: Path, rows: Sequence[str], big_points: Sequence[int], penalties: Sequence[int]
) -> dict[str, Any]:
    """For `tournaments.change`, which checks them. `rows` has a text for each of `Stakes.hands`."""
    with reading(tournament_file) as opened:
        entrants = opened.rules.table_size
    lines = [[read_row(line, entrants) for line in text.splitlines() if line.strip()] for text in rows]
    chosen = {"stakes": lines, "big_points": list(big_points), "penalties": list(penalties)}
    return {key: value for key, value in chosen.items() if value}


def read_row(line: str, entrants: int) -> list[int]:
    numbers = re.sub(r"[,;]", " ", line).translate(SIGNS).split()
    if len(numbers) != entrants or not all(map(WHOLE_NUMBER.fullmatch, numbers)):
        raise Refusal("rules.stake-not-a-row", row=line.strip()[:LONGEST_QUOTE], entrants=entrants)
    return list(map(int, numbers))
