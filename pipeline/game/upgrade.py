"""Rules files of version 1, which tournament files hold too, restated in today's terms."""

from typing import Any

from pipeline.game.schema import GAME, MOST_HANDS, TABLE, VERSION, check, list_of, one_of, whole

KEPT = ("name", "title", "entrant", "notations", "plain_until", "big_points", "fine", "prize", "forfeit")
VERSION_1 = {key: GAME[key] for key in (*KEPT, "hands", "penalties")} | {
    "columns": whole(2, 4),
    "seating": one_of("rotation", "walking-pairs"),
    "ranking": list_of(one_of("big", "small", "wins", "scored", "difference"), 1, 5),
    "set_length": whole(1, MOST_HANDS),
    "settings": TABLE,
}
SETS = {
    "movement": "walking",
    "wrong_table_void": True,
    "bye": "average",
    "several_results": True,
    "terms": {"round": "set", "hand": "game"},
}


def upgraded(game: dict[str, Any]) -> dict[str, Any]:
    """A file of version 1 has neither `version` nor `seats`. Its `set_length` stood for all of `SETS` at once."""
    if "version" in game or "seats" in game:
        return game
    check(game, VERSION_1, ("columns", "ranking", "settings"))
    new = {key: value for key, value in game.items() if key not in ("columns", "seating", "set_length")}
    new |= {"version": VERSION, "seats": [game["columns"]]}
    if "set_length" in game:
        new |= SETS | {"settings": game["settings"] | {"hands": game["set_length"]}}
    # Version 1 had two places for scores, and either pair of names meant them.
    if "big_points" in game:
        scores, meant = ["big", "small", "wins"], {"scored": "big", "difference": "small"}
    elif "set_length" in game or {"scored", "difference"} & set(game["ranking"]):
        scores, meant = ["scored", "conceded", "difference"], {"small": "difference"}
    else:
        scores, meant = ["small", "wins"], {}
    ranking = list(dict.fromkeys(meant.get(score, score) for score in game["ranking"]))
    return new | {"ranking": ranking, "scores": list(dict.fromkeys(scores + ranking))}
