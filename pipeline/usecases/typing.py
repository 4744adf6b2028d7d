"""What there is to type in: a game's blank sheet, and the tables of a round that have no result yet."""

from pathlib import Path

from pipeline.game import Rules
from pipeline.game.blank_form import blank_form
from pipeline.sheet import Kind
from pipeline.tournament.planning import tables_for
from pipeline.usecases.open_tournament import reading


def rules_of(tournament_file: Path, game: str = "") -> Rules:
    """`game` counts for loose sheets only."""
    with reading(tournament_file) as opened:
        return opened.games(game)[0]


def blank_lines(rules: Rules) -> list[tuple[Kind, int | None]]:
    """Each line's kind and hand number, for as many results as a sheet may hold."""
    form = blank_form(rules, rules.rounds if rules.several_results else 1)
    return [(line.kind, line.hand) for line in form if line.kind]


def open_tables(tournament_file: Path, round: int) -> dict[int, tuple[int, ...]]:
    """With their seated players, or with none where the field seats itself."""
    with reading(tournament_file) as opened:
        field, results = opened.field, [result for result in opened.tally.results if result.round == round]
    counted = {result.table for result in results}
    if seated := field.seating.get(round):
        return {table: tuple(players) for table, players in seated.items() if table not in counted}
    played = {player for result in results for player in result.players}
    wanted = tables_for(sum(entry.plays(round) and entry.number not in played for entry in field.ranked), field.rules)
    free = [table for table in range(1, wanted + len(results) + 1) if table not in counted]
    return dict.fromkeys(free[:wanted], ())
