"""Whose sheet, whose column: each written name beside the entrant who is proposed for it."""

from dataclasses import dataclass, replace

import streamlit as st

from dashboard.pictures import page_url, whole_pages
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.sheet import Box
from pipeline.usecases import review, roster, sheets, whose
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Ask, Meeting
from pipeline.wording import alphabetical


@dataclass(frozen=True)
class PlacingForm:
    meetings: tuple[Meeting, ...]
    seated: tuple[int, ...]  # at the first meeting's table, by the seating
    names: dict[int, str]  # everyone, in alphabetical order
    written: tuple[Box | str, ...]  # over each column: a part of the photo, or the text that was typed
    photo: str
    doubtful: tuple[int, ...]  # columns
    draft: int  # counts the redrawings, so that the browser drops what it had picked


@dataclass(frozen=True)
class Place:
    """The form as it is filled in."""

    sheet: int
    version: int
    round: tuple[int | None, ...]
    table: tuple[int | None, ...]
    player: tuple[int | None, ...]
    drawn_round: tuple[int | None, ...]  # for which the players were shown and picked
    drawn_table: tuple[int | None, ...]

    def meetings(self, rounds: tuple[int | None, ...], tables: tuple[int | None, ...]) -> tuple[Meeting, ...]:
        columns = len(self.player) // len(rounds)
        return tuple(
            Meeting(round, table, self.player[line * columns : (line + 1) * columns])
            for line, (round, table) in enumerate(zip(rounds, tables, strict=True))
        )


@dataclass(frozen=True)
class Propose(Place):
    """A round or a table has been changed, or an entrant picked from whom the rest follows."""

    first: int | None = None  # has the first column of a sheet that stayed on its table
    owner: int | None = None  # kept the sheet all evening


Action = Place | Propose


def form(visit: Visit, view: SheetView) -> PlacingForm:
    """Columns are filled only with what the sheet shows or the organiser has picked, never in the seating's order."""
    question = next((question for question in view.questions if question.ask is Ask.WHOSE), None)
    first_draft = (question and question.proposed) or view.placing.meetings or (Meeting(),)
    draft, meetings = st.session_state.get(_draft_key(visit, view.id, view.version), (0, first_draft))
    meetings = tuple(
        replace(one, players=(*one.players, *(None for _ in view.names))[: len(view.names)]) for one in meetings
    )
    names = roster.names(visit.tournament_file)
    boxes = tuple(writing.box or "" for writing in view.record.head.written.columns)
    return PlacingForm(
        meetings,
        whose.seated(visit.tournament_file, meetings[0]),
        dict(sorted(names.items(), key=lambda entry: alphabetical(entry[1], visit.language))),
        view.record.paper.names or boxes,
        page_url(visit.tournament_file, view, 0) if view.record.photos else "",
        question.columns if question and not draft else (),
        draft,
    )


def head(visit: Visit, view: SheetView) -> Box | None:
    if view.record.head.box:
        return view.record.head.box
    pages = whole_pages(visit.tournament_file, view)
    return replace(pages[0], bottom=pages[0].bottom // 3) if pages else None


def answer(visit: Visit, action: Action) -> int | None:
    """The line of the log, once the sheet is placed."""
    file, filled = visit.tournament_file, action.meetings(action.round, action.table)
    meetings = whose.moved(file, action.sheet, action.meetings(action.drawn_round, action.drawn_table), filled)
    if not isinstance(action, Propose):
        if meetings == filled:
            placing = replace(sheets.view(file, action.sheet).placing, meetings=meetings)
            return review.place(file, action.sheet, action.version, placing, who=visit.who)
    elif action.first:
        meetings = whose.of_table(file, meetings, action.first)
    elif action.owner:
        meetings = whose.of_entrant(file, meetings, action.owner)
    key = _draft_key(visit, action.sheet, action.version)
    st.session_state[key] = (st.session_state.get(key, (0,))[0] + 1, meetings)
    if not isinstance(action, Propose):
        raise Refusal("names.other-table")
    return None


def _draft_key(visit: Visit, sheet: int, version: int) -> str:
    return visit.key(f"placing-{sheet}-{version}")
