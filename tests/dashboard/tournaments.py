"""Small tournaments to open in the dashboard."""

from dataclasses import replace

from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, roster, seating, tournaments
from pipeline.usecases.sheet_change import changing
from pipeline.verdict.record import Meeting, Placing

HANDS = [(2, 2, -2, -2), (15, -5, -5, -5), (-1, 1, -1, 1), (-4, 4, 4, -4)]
ROWS = [*(Row(Kind.HAND, hand, at + 1) for at, hand in enumerate(HANDS)), Row(Kind.TOTAL, (12, 2, -4, -10))]


def short_kop(folder, name="Example cup", players=8, seated=True):
    """One round of four hands."""
    tournament_file = tournaments.new_path(folder, name)
    tournaments.create(tournament_file, "kop-a3d", name, settings={"hands": 4}, rounds=1, who="test")
    roster.enter(tournament_file, [Entry(f"Player {number + 1}") for number in range(players)], who="test")
    if seated:
        seating.seat(tournament_file, who="test")
    return tournament_file


def seats(tournament_file, table, round=1):
    return tuple(player.number for player in seating.listed(tournament_file, round).tables[table - 1].players)


def hand_in(tournament_file, table, rows=ROWS):
    return corrections.type_in(
        tournament_file, rows, Placing((Meeting(1, table, seats(tournament_file, table)),)), who="test"
    )


def with_row(at, rows=ROWS, **changes):
    return [replace(row, **changes) if index == at else row for index, row in enumerate(rows)]


def put_rows(tournament_file, view, rows):
    """Stands in for a reader that had read these rows."""
    with changing(tournament_file, view.id, view.version, "test", "correct") as draft:
        paper = replace(draft.record.paper, rows=tuple(rows))
        draft.record = replace(
            draft.record, paper=paper, troubles=(), game=draft.record.game or draft.opened.rules.name
        )
