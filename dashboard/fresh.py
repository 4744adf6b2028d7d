"""The parts of pages that keep themselves up to date.

The browser fetches them again by a plain route. Streamlit's own timers would do that with a rerun, which can overtake
a click that leads to another page, and leave that page blank.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from dashboard.card import card
from dashboard.desk import Desk
from dashboard.html import render
from dashboard.invitation import invitation
from dashboard.projector import projector_controls
from dashboard.server.query import number_in
from pipeline.usecases import intake, review, sheets, standings, tournaments


def arrivals(desk: Desk, tournament_file: Path, language: str, query: Mapping[str, str]) -> str:
    """The board of the chosen round, or else of the latest that has a sheet, and the list under it."""
    overview, everything = tournaments.overview(tournament_file), sheets.listed(tournament_file)
    rounds = range(1, overview.tournament.rounds + 1)
    round = number_in(query, "round")
    if round not in rounds:
        round = max((sheet.round for sheet in everything if sheet.round and sheet.round in rounds), default=1)
    board = sheets.board(tournament_file, round, language) if rounds and round else []
    on_board = {sheet for table in board for sheet in table.sheets}
    # A sheet that still needs the organiser is listed under every round, so that none is overlooked.
    listed = [
        sheet
        for sheet in everything
        if not rounds or sheet.round in (round, None) or sheet.questions or sheet.id in on_board
    ]
    return render(
        "arrivals",
        language,
        overview=overview,
        rounds=rounds,
        round=round if rounds else None,
        progress=intake.progress(tournament_file),
        trouble=desk.queue.trouble,
        board=board,
        tally=Counter(table.state for table in board),
        sheets=listed,
        asked={question.sheet: question for question in reversed(review.questions(tournament_file))},
    )


def rankings(_desk: Desk, tournament_file: Path, language: str, query: Mapping[str, str]) -> str:
    results = standings.results(tournament_file)
    kind = query["ranking"] if query.get("ranking") in results.rankings else "players"
    return render("standings", language, results=results, kind=kind)


def no_questions(_desk: Desk, tournament_file: Path, language: str, query: Mapping[str, str]) -> str:
    """The empty queue. When a question has come, it holds a button that the page presses itself."""
    come, overview = bool(review.questions(tournament_file)), tournaments.overview(tournament_file)
    return render("no-questions", language, overview=overview, come=come, can_undo="undo" in query)


PARTS: dict[str, Callable[[Desk, Path, str, Mapping[str, str]], str]] = {
    part.__name__: part for part in (arrivals, rankings, card, no_questions, invitation, projector_controls)
}
