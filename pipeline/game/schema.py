"""What a rules file may hold. Anything else is refused by name, so that a typing error changes no result."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from pipeline.refusal import Refusal

MOST_HANDS = 200
MOST_POINTS = 500

CHOICES = {
    "tie_point": ("scorer-tied", "any-tie", "balanced-sheet", "off"),
    "plus_bonus": ("only-plus", "others-negative", "off"),
    "penalty_form": ("either", "one-sided", "paid"),
}


class Form(NamedTuple):
    fits: Callable[[Any], bool]
    example: str  # shown in a refusal; it needs no translation


def whole(least: int, most: int) -> Form:
    return Form(lambda value: type(value) is int and least <= value <= most, f"{least} … {most}")


def one_of(*words: str) -> Form:
    return Form(lambda value: value in words, " | ".join(f'"{word}"' for word in words))


def list_of(form: Form, least: int, most: int) -> Form:
    def fits(value: Any) -> bool:
        return isinstance(value, list | tuple) and least <= len(value) <= most and all(map(form.fits, value))

    return Form(fits, f"[{least if least == most else f'{least} … {most}'} × ({form.example})]")


TEXT = Form(lambda value: isinstance(value, str) and 0 < len(value) <= 100, '"…"')
FLAG = Form(lambda value: isinstance(value, bool), "true | false")
SHARE = Form(lambda value: type(value) in (int, float) and 0.001 <= value <= 1000, "0.001 … 1000")
TABLE = Form(lambda value: isinstance(value, dict), "{…}")

GAME = {
    "name": TEXT,
    "title": TEXT,
    "entrant": one_of("player", "pair"),
    "columns": whole(2, 4),
    "seating": one_of("rotation", "walking-pairs"),
    "ranking": list_of(one_of("big", "small", "wins", "scored", "difference"), 1, 5),
    "notations": list_of(one_of("a3d", "plain", "running"), 1, 3),
    "plain_until": whole(1, MOST_HANDS),
    "set_length": whole(1, MOST_HANDS),
    "big_points": list_of(whole(0, 100), 2, 4),
    "fine": whole(1, MOST_POINTS),
    "prize": whole(1, MOST_POINTS),
    "forfeit": whole(1, MOST_POINTS),
    "settings": TABLE,
    "hands": list_of(TABLE, 1, 50),
    "penalties": list_of(TABLE, 0, 5),
}
SETTINGS = {
    "rounds": whole(1, 50),
    "hands": whole(1, MOST_HANDS),
    "note_plain": FLAG,
    "match_points": list_of(whole(0, 100), 3, 3),
} | {key: one_of(*words) for key, words in CHOICES.items()}
PENALTY = {"points": whole(1, MOST_POINTS), "from_hand": whole(1, MOST_HANDS)}


def check_game(game: Mapping[str, Any]) -> None:
    check(game, GAME, ("name", "entrant", "columns", "seating", "ranking", "notations", "settings", "hands"))
    columns = game["columns"]
    check(game, GAME | {"big_points": list_of(whole(0, 100), columns, columns)})
    check(game["settings"], SETTINGS, ("rounds",) if "set_length" in game else ("rounds", "hands"), "settings.")
    if "set_length" in game and "hands" in game["settings"]:
        raise Refusal("rules.unknown-key", entry="settings.hands")
    # Sets are what walking pairs play, two pairs at a table.
    seating = one_of("walking-pairs" if "set_length" in game else "rotation")
    check(game, GAME | {"seating": seating} | ({"columns": whole(2, 2)} if "set_length" in game else {}))
    if "big" in game["ranking"]:
        check(game, GAME, ("big_points",))
    row = list_of(whole(-MOST_POINTS, MOST_POINTS), columns, columns)
    hand = {"name": TEXT, "rows": list_of(row, 1, 30), "with_line": row, "can_be_lost": FLAG, "often": SHARE}
    for number, entry in enumerate(game["hands"], 1):
        check(entry, hand, ("rows",), f"hands[{number}].")
    for number, entry in enumerate(game.get("penalties", ()), 1):
        check(entry, PENALTY, ("points",), f"penalties[{number}].")


def check(table: Mapping[str, Any], forms: Mapping[str, Form], needed: Collection[str] = (), within: str = "") -> None:
    for key, value in table.items():
        if key not in forms:
            raise Refusal("rules.unknown-key", entry=within + key)
        if not forms[key].fits(value):
            raise Refusal("rules.bad-value", entry=within + key, example=forms[key].example)
    for key in needed:
        if key not in table:
            raise Refusal("rules.missing-key", entry=within + key, example=forms[key].example)
