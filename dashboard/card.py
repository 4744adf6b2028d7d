"""One entrant's card: his place and his results, as they stand now."""

from collections.abc import Mapping
from pathlib import Path

from dashboard.desk import Desk
from dashboard.html import render
from dashboard.server.query import number_in
from pipeline.usecases import roster, standings


def card(_desk: Desk, tournament_file: Path, language: str, query: Mapping[str, str]) -> str:
    number, results = number_in(query, "player"), standings.results(tournament_file)
    return render(
        "card",
        language,
        results=results,
        standing=next((line for line in results.players if line.number == number), None),
        tables=[table for table in results.tables if number in table.players],
        names=roster.names(tournament_file, language),
    )
