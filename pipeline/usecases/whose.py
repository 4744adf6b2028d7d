"""Drafts of whose a sheet is, for the organiser to look over. `review.place` stores the answer."""

from dataclasses import replace
from pathlib import Path

from pipeline.tournament.field import Field
from pipeline.tournament.placing import place_all
from pipeline.tournament.seat_search import evening
from pipeline.usecases.open_tournament import reading
from pipeline.verdict.record import Meeting, Placing

Meetings = tuple[Meeting, ...]


def seated(tournament_file: Path, meeting: Meeting) -> tuple[int, ...]:
    with reading(tournament_file) as opened:
        return seated_at(opened.field, meeting)


def seated_at(field: Field, meeting: Meeting) -> tuple[int, ...]:
    return field.seating.get(meeting.round or 0, {}).get(meeting.table or 0, ())


def moved(tournament_file: Path, sheet: int, before: Meetings, after: Meetings) -> Meetings:
    """Players who were picked for one table do not go along to another. Its own come only where the names fit."""
    with reading(tournament_file) as opened:
        field, verdict = opened.field, opened.tally.sheets[sheet].verdict

    def at_new_place(old: Meeting, new: Meeting) -> Meeting:
        stays = (old.round, old.table) == (new.round, new.table)
        if stays or not (new.table and field.seating.get(new.round or 0)):
            return new
        there = seated_at(field, new)
        if any(new.players) and all(player in there for player in new.players if player):
            return new
        said = replace(verdict, placing=Placing((Meeting(new.round, new.table),)))
        (decision,) = place_all([said], field)
        named = (decision.proposed or decision.placing.meetings)[0]
        fits = len(after) == 1 and (named.round, named.table) == (new.round, new.table)
        return replace(new, players=tuple(one if fits and one in there else None for one in named.players))

    return tuple(map(at_new_place, before, after))


def of_table(tournament_file: Path, draft: Meetings, first_column: int) -> Meetings:
    """For a sheet that stayed on its table: those seated there in each round, in the places of the first."""
    with reading(tournament_file) as opened:
        field = opened.field
    start, table, nobody = draft[0].round or 0, draft[0].table, (None,) * len(draft[0].players)
    first = seated_at(field, draft[0])
    seats = sorted(range(len(first)), key=lambda seat: first[seat] != first_column)
    meetings = []
    for round in range(start, start + len(draft)):
        there = seated_at(field, Meeting(round, table))
        players = tuple(there[seat] for seat in seats) if len(there) == len(seats) == len(nobody) else nobody
        meetings.append(Meeting(round, table, players))
    return tuple(meetings)


def of_entrant(tournament_file: Path, draft: Meetings, owner: int) -> Meetings:
    """For an entrant's own sheet of several results, with him in the first column: his tables and opponents."""
    with reading(tournament_file) as opened:
        meetings = evening(opened.field, owner, 0, draft[0].round or 1, len(draft))
    return meetings + (Meeting(players=(None,) * len(draft[0].players)),) * (len(draft) - len(meetings))
