"""What a rules file may hold. Anything else is refused by name, so that a typing error changes no result."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from pipeline.refusal import Refusal

VERSION = 2
MOST_HANDS = 200
MOST_POINTS = 99_999
MOST_LISTED_POINTS = 500
MOST_BIG_POINTS = 100
MOST_ROWS_OF_A_HAND = 30
MOST_SEATS = 5
MOST_COLUMNS = 6
SCORES = ("big", "small", "wins", "scored", "conceded", "difference", "points")

CHOICES = {
    "tie_point": ("scorer-tied", "any-tie", "balanced-sheet", "off"),
    "plus_bonus": ("only-plus", "others-negative", "off"),
    "penalty_form": ("either", "one-sided", "paid"),
}


class Shape(NamedTuple):
    """The values that one key takes."""

    fits: Callable[[Any], bool]
    example: str  # shown in a refusal; it needs no translation


def whole(least: int, most: int) -> Shape:
    return Shape(lambda value: type(value) is int and least <= value <= most, f"{least} … {most}")


def one_of(*words: str) -> Shape:
    return Shape(lambda value: value in words, " | ".join(f'"{word}"' for word in words))


def list_of(item: Shape, least: int, most: int) -> Shape:
    def fits(value: Any) -> bool:
        return isinstance(value, list | tuple) and least <= len(value) <= most and all(map(item.fits, value))

    return Shape(fits, f"[{least if least == most else f'{least} … {most}'} × ({item.example})]")


TEXT = Shape(lambda value: isinstance(value, str) and 0 < len(value) <= 100, '"…"')
FLAG = Shape(lambda value: isinstance(value, bool), "true | false")
SHARE = Shape(lambda value: type(value) in (int, float) and 0.001 <= value <= 1000, "0.001 … 1000")
TABLE = Shape(lambda value: isinstance(value, dict), "{…}")

GAME = {
    "version": whole(VERSION, VERSION),
    "name": TEXT,
    "title": TEXT,
    "terms": TABLE,
    "entrant": one_of("player", "pair"),
    "seats": list_of(whole(2, MOST_SEATS), 1, MOST_SEATS - 1),
    "table_size": whole(2, MOST_SEATS),
    "movement": one_of("rotation", "walking"),
    "bye": one_of("average"),
    "several_results": FLAG,
    "scores": list_of(one_of(*SCORES), 1, len(SCORES)),
    "ranking": list_of(one_of(*(score for score in SCORES if score != "conceded")), 1, 5),
    "notations": list_of(one_of("a3d", "plain", "running"), 1, 3),
    "plain_until": whole(1, MOST_HANDS),
    "big_points": list_of(whole(0, MOST_BIG_POINTS), 2, MOST_SEATS),
    "fine": whole(1, MOST_POINTS),
    "prize": whole(1, MOST_POINTS),
    "prize_name": TEXT,
    "forfeit": whole(1, MOST_POINTS),
    "wrong_table_void": FLAG,
    "settings": TABLE,
    "hands": list_of(TABLE, 1, 50),
    "columns": list_of(TABLE, 1, 3),
    "penalties": list_of(TABLE, 0, 5),
}
TERMS = {"round": one_of("round", "set"), "hand": one_of("hand", "game")}
COLUMN = {
    "name": TEXT,
    "least": whole(-MOST_POINTS, MOST_POINTS),
    "most": whole(1, MOST_POINTS),
    "step": whole(1, 1000),
    "sum": whole(0, MOST_POINTS),
    "playing": whole(2, MOST_SEATS),
    "zero_words": list_of(TEXT, 1, 10),
}
SETTINGS = {
    "rounds": whole(1, 50),
    "hands": whole(1, MOST_HANDS),
    "note_plain": FLAG,
    "match_points": list_of(whole(0, 100), 3, 3),
} | {key: one_of(*words) for key, words in CHOICES.items()}
PENALTY = {"points": whole(1, MOST_POINTS), "from_hand": whole(1, MOST_HANDS)}


def check_game(game: Mapping[str, Any]) -> None:
    check(game, GAME, ("version", "name", "entrant", "seats", "ranking", "notations", "settings"))
    check(game.get("terms", {}), TERMS, within="terms.")
    counts_hands = game.get("several_results") or "forfeit" in game
    check(game["settings"], SETTINGS, ("rounds", "hands") if counts_hands else ("rounds",), "settings.")
    seats, scores = game["seats"], game.get("scores", game["ranking"])
    narrowed = {
        "table_size": Shape(lambda size: type(size) is int and size in seats, " | ".join(map(str, seats))),
        "ranking": list_of(one_of(*scores), 1, 5),
        "big_points": list_of(whole(0, MOST_BIG_POINTS), max(seats), max(seats)),
    }
    if "hands" in game:  # a listed row has a value for each seat
        narrowed["seats"] = list_of(whole(2, MOST_SEATS), 1, 1)
    if game.get("movement") == "walking":  # one side sits and the other walks
        narrowed["seats"] = list_of(whole(2, 2), 1, 1)
    check(game, GAME | narrowed, ("big_points",) if "big" in scores else ())
    if "columns" in game:
        check_columns(game)
    else:
        check_listed_hands(game)
    for number, entry in enumerate(game.get("penalties", ()), 1):
        check(entry, PENALTY, ("points",), f"penalties[{number}].")


def check_listed_hands(game: Mapping[str, Any]) -> None:
    check(game, GAME, ("hands",))
    row = listed_row(game["seats"][0])
    hand = {
        "name": TEXT,
        "rows": list_of(row, 1, MOST_ROWS_OF_A_HAND),
        "with_line": row,
        "can_be_lost": FLAG,
        "often": SHARE,
    }
    for number, entry in enumerate(game["hands"], 1):
        check(entry, hand, ("rows",), f"hands[{number}].")


def listed_row(entrants: int) -> Shape:
    return list_of(whole(-MOST_LISTED_POINTS, MOST_LISTED_POINTS), entrants, entrants)


def check_columns(game: Mapping[str, Any]) -> None:
    if "hands" in game:
        raise Refusal("rules.hands-or-columns")
    check(game, GAME | {"columns": list_of(TABLE, 1, MOST_COLUMNS // max(game["seats"]))})
    for number, entry in enumerate(game["columns"], 1):
        check(entry, COLUMN, ("name",), f"columns[{number}].")
        below_most = {"least": whole(-MOST_POINTS, entry.get("most", MOST_POINTS))}
        check(entry, COLUMN | below_most, within=f"columns[{number}].")


def check(
    table: Mapping[str, Any], shapes: Mapping[str, Shape], needed: Collection[str] = (), within: str = ""
) -> None:
    for key, value in table.items():
        if key not in shapes:
            raise Refusal("rules.unknown-key", entry=within + key)
        if not shapes[key].fits(value):
            raise Refusal("rules.bad-value", entry=within + key, example=shapes[key].example)
    for key in needed:
        if key not in table:
            raise Refusal("rules.missing-key", entry=within + key, example=shapes[key].example)
