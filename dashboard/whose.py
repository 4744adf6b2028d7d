"""Whose sheet, whose column: the form beside the crop of a sheet's head."""

from dataclasses import dataclass, replace

import streamlit as st

from dashboard.pictures import whole_pages
from dashboard.visit import Visit
from pipeline.sheet import Box
from pipeline.usecases import review, roster, seating, sheets
from pipeline.usecases.shown import SheetView
from pipeline.verdict.record import Meeting
from pipeline.wording import alphabetical


@dataclass(frozen=True)
class Form:
    meetings: tuple[Meeting, ...]
    seated: tuple[int, ...]  # at the first meeting's table, by the seating
    names: dict[int, str]  # everyone, in alphabetical order


@dataclass(frozen=True)
class Place:
    sheet: int
    version: int
    round: tuple[int | None, ...]
    table: tuple[int | None, ...]
    player: tuple[int | None, ...]


@dataclass(frozen=True)
class Propose(Place):
    first: int | None = None
    owner: int | None = None


Action = Place | Propose


def form(visit: Visit, view: SheetView) -> Form:
    """Columns are filled only with what the sheet shows or the organiser has picked, never in the seating's order."""
    placing = st.session_state.get(_draft(visit, view.id, view.version), view.placing)
    blank = (None,) * visit.overview.columns
    meetings = tuple(replace(meeting, players=meeting.players or blank) for meeting in placing.meetings or (Meeting(),))
    names = sorted(
        roster.names(visit.tournament_file).items(), key=lambda entry: alphabetical(entry[1], visit.language)
    )
    return Form(meetings, _seated(visit, meetings[0]), dict(names))


def head(visit: Visit, view: SheetView) -> Box | None:
    if view.record.head.box:
        return view.record.head.box
    pages = whole_pages(visit.tournament_file, view)
    return replace(pages[0], bottom=pages[0].bottom // 3) if pages else None


def answer(visit: Visit, action: Action) -> int | None:
    sheet, version = action.sheet, action.version
    meetings = meetings_in(action, visit.overview.columns)
    placing = replace(sheets.view(visit.tournament_file, sheet).placing, meetings=meetings)
    if not isinstance(action, Propose):
        return review.place(visit.tournament_file, sheet, version, placing, who=visit.who)
    first = meetings[0]
    if action.first and first.round and first.table:
        placing = review.proposed(visit.tournament_file, sheet, first.round, first.table, action.first)
    elif action.owner and first.round:
        placing = review.followed(visit.tournament_file, sheet, first.round, action.owner)
    st.session_state[_draft(visit, sheet, version)] = placing
    return None


def meetings_in(action: Action, columns: int) -> tuple[Meeting, ...]:
    return tuple(
        Meeting(round, table, action.player[line * columns : (line + 1) * columns])
        for line, (round, table) in enumerate(zip(action.round, action.table, strict=True))
    )


def _seated(visit: Visit, meeting: Meeting) -> tuple[int, ...]:
    tables = seating.listed(visit.tournament_file, meeting.round).tables if meeting.round else ()
    return tuple(player.number for table in tables if table.table == meeting.table for player in table.players)


def _draft(visit: Visit, sheet: int, version: int) -> str:
    return visit.key(f"placing-{sheet}-{version}")
