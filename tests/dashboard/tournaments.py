"""Small tournaments to open in the dashboard."""

from dataclasses import replace

from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry, Meeting, Placing
from pipeline.usecases import corrections, events, roster, seating
from pipeline.usecases.opened import changing

HANDS = [(2, 2, -2, -2), (15, -5, -5, -5), (-1, 1, -1, 1), (-4, 4, 4, -4)]
ROWS = [*(Row(Kind.HAND, hand, at + 1) for at, hand in enumerate(HANDS)), Row(Kind.TOTAL, (12, 2, -4, -10))]


def short_kop(folder, name="Example cup", players=8, seated=True):
    """One round of four hands."""
    event = events.new_path(folder, name)
    events.create(event, "kop-a3d", name, settings={"hands": 4}, rounds=1, who="test")
    roster.enter(event, [Entry(f"Player {number + 1}") for number in range(players)], who="test")
    if seated:
        seating.seat(event, who="test")
    return event


def seats(event, table, round=1):
    return tuple(player.number for player in seating.listed(event, round).tables[table - 1].players)


def hand_in(event, table, rows=ROWS):
    return corrections.type_in(event, rows, Placing((Meeting(1, table, seats(event, table)),)), who="test")


def with_row(at, rows=ROWS, **changes):
    return [replace(row, **changes) if index == at else row for index, row in enumerate(rows)]


def put_rows(event, view, rows):
    """Stands in for a reader that had read these rows."""
    with changing(event, view.id, view.version, "test", "correct") as draft:
        paper = replace(draft.record.paper, rows=tuple(rows))
        draft.record = replace(
            draft.record, paper=paper, troubles=(), game=draft.record.game or draft.opened.rules.name
        )
