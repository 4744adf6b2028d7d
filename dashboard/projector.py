"""The hall's screen: the round's clock, the sheets that are still missing, who sits where next, and the standings."""

import math
import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from dashboard import display
from dashboard.desk import Desk
from dashboard.display import Display
from dashboard.html import render
from pipeline.ranking.model import Results
from pipeline.tournament.model import Entry
from pipeline.tournament.names import by_surname
from pipeline.usecases import seating, sheets, standings, tournaments

SHARED_SECONDS = 3  # a hall full of phones shares one computation of the lists
NOT_SENT = ("sheet", "players")  # the reasons for a missing result that somebody in the hall can mend


def page(desk: Desk, tournament_file: Path, language: str) -> str:
    overview = tournaments.overview(tournament_file)
    chosen = display.load(desk.folder, overview.tournament.key)
    lists = _lists(tournament_file, language, chosen, int(time.monotonic() / SHARED_SECONDS))
    return render("projector", language, overview=overview, clock=chosen.clock, lists=Markup(lists))


def projector_controls(desk: Desk, tournament_file: Path, language: str, _query: Mapping[str, str]) -> str:
    """The organiser's side of it."""
    overview = tournaments.overview(tournament_file)
    chosen = display.load(desk.folder, overview.tournament.key)
    minutes, seconds = divmod(math.ceil(chosen.clock.seconds_left), 60)
    coming = max(sheets.current_round(tournament_file), chosen.clock.round + (not chosen.clock.seconds_left))
    return render(
        "projector-controls",
        language,
        overview=overview,
        display=chosen,
        left=f"{minutes}:{seconds:02}",
        coming=min(coming, overview.tournament.rounds),
    )


@lru_cache(maxsize=3)  # one for each language
def _lists(tournament_file: Path, language: str, chosen: Display, _moment: int) -> str:
    results, clock = standings.results(tournament_file), chosen.clock
    # A round is over when its time is up, or its first sheet is in. Until then, nobody's sheet is missing.
    over = max(_last_round_with_a_sheet(results), clock.round - bool(clock.seconds_left))
    missing = [one for one in results.missing if one.why in NOT_SENT and one.round and one.round <= over]
    round = over + 1 if chosen.seating is None else chosen.seating
    seats = _seats(tournament_file, round, language) if 1 <= round <= results.tournament.rounds else []
    return render("projector-lists", language, results=results, missing=missing, round=round, seats=seats)


def _last_round_with_a_sheet(results: Results) -> int:
    counted = (result.round for result in results.tables if result.sheet)
    waiting = (one.round or 0 for one in results.missing if one.why not in NOT_SENT)
    return max((*counted, *waiting), default=0)


def _seats(tournament_file: Path, round: int, language: str) -> list[tuple[Entry, int | None]]:
    """Each entrant with his table, or with None if he has none in this round."""
    listed = seating.listed(tournament_file, round)
    seats: list[tuple[Entry, int | None]] = [(one, table.table) for table in listed.tables for one in table.players]
    seats += [(one, None) for one in (*listed.byes.get(round, ()), *listed.unseated.get(round, ()))]
    return sorted(seats, key=lambda seat: by_surname(seat[0], language))
