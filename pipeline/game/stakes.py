"""A club's own stakes, big points and penalties: settings that go over those of the rules file."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from pipeline.game.schema import MOST_BIG_POINTS, MOST_POINTS, MOST_ROWS_OF_A_HAND, Shape, list_of, listed_row, whole
from pipeline.refusal import Refusal

STAKE_SETTINGS = ("stakes", "big_points", "penalties")


def stake_shapes(game: Mapping[str, Any]) -> dict[str, Shape]:
    """Those that the game has. `stakes` holds the rows of each of the file's hands, in its order."""
    hands, places, penalties = (len(game.get(key, ())) for key in ("hands", "big_points", "penalties"))
    shapes = {
        "stakes": list_of(list_of(listed_row(game["seats"][0]), 0, MOST_ROWS_OF_A_HAND), hands, hands),
        "big_points": list_of(whole(0, MOST_BIG_POINTS), places, places),
        "penalties": list_of(whole(1, MOST_POINTS), penalties, penalties),
    }
    return {key: shapes[key] for key, count in zip(STAKE_SETTINGS, (hands, places, penalties), strict=True) if count}


def with_stakes(game: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The rules file as if the club had edited it. The settings have their shapes."""
    changed = dict(game)
    if "big_points" in settings:
        if any(better < worse for better, worse in pairwise(settings["big_points"])):
            raise Refusal("rules.big-points-rise")
        changed["big_points"] = settings["big_points"]
    if "penalties" in settings:
        pairs = zip(game["penalties"], settings["penalties"], strict=True)
        changed["penalties"] = [penalty | {"points": points} for penalty, points in pairs]
    if "stakes" in settings:
        changed |= with_rows(game, settings["stakes"])
    return changed


def with_rows(game: Mapping[str, Any], stakes: Sequence[Sequence[Sequence[int]]]) -> dict[str, Any]:
    """A line that shares a hand, the prize and the forfeit each stand for a listed row, and change along with it."""
    balanced = not any(sum(row) for hand in game["hands"] for row in hand["rows"])
    successors: dict[tuple[int, ...], Sequence[int]] = {}
    for hand, rows in zip(game["hands"], stakes, strict=True):
        if wrong := next((row for row in rows if not any(row) or (balanced and sum(row) != 0)), None):
            key = "rules.stake-unbalanced" if any(wrong) else "rules.stake-empty"
            raise Refusal(key, row=" ".join(map(str, wrong)), hand=hand.get("name", ""))
        for at, old in enumerate(hand["rows"]):
            successors[tuple(old)] = old if old in map(list, rows) else rows[at] if at < len(rows) else ()
    hands = []
    for hand, rows in zip(game["hands"], stakes, strict=True):
        line = successors.get(tuple(hand["with_line"]), hand["with_line"]) if "with_line" in hand else None
        if rows and line != ():
            hands.append(hand | {"rows": rows} | ({"with_line": line} if line else {}))
    if not hands:
        raise Refusal("rules.no-stakes")
    values = {max(old): max(new) for old, new in successors.items() if new}
    return {"hands": hands} | {key: values.get(game[key], game[key]) for key in ("prize", "forfeit") if key in game}


def stakes_in(game: Mapping[str, Any]) -> dict[str, Any]:
    """The file's own, as settings."""
    own = {
        "stakes": [hand["rows"] for hand in game.get("hands", ())],
        "big_points": game.get("big_points"),
        "penalties": [penalty["points"] for penalty in game.get("penalties", ())],
    }
    return {key: own[key] for key in stake_shapes(game)}
