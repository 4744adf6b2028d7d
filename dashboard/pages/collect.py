"""Getting the sheets in: the drop zone, the board of the round's tables and the list, worst first."""

from collections import Counter

import streamlit as st
from pipeline.reading.words import tesseract_trouble

from dashboard.html import url
from dashboard.pages.start import send_samples
from dashboard.server.codes import Role
from dashboard.server.uploads import LIMITS
from dashboard.trouble import explain
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.usecases import intake, review, sheets, words
from pipeline.usecases.shown import SheetLine


def show(visit: Visit) -> None:
    st.title(visit.t("page-collect"), anchor=False)
    if trouble := tesseract_trouble():
        visit.notice(explain(trouble, visit.language))
    address = url("/upload", visit.event, who=visit.who, language=visit.language)
    widget(visit, visit.key("drop"), visit.render("drop", address=address, limit=LIMITS[Role.ORGANISER]), script="drop")
    with st.container(horizontal=True):
        st.page_link(visit.pages["phones"], label=visit.t("from-phones"))
        st.page_link(visit.pages["typing"])
        if not visit.loose:
            st.page_link(visit.pages["totals"])
    _arrivals(visit)


@st.fragment(run_every=1.5)
def _arrivals(visit: Visit) -> None:
    visit.follow()
    progress, everything = intake.progress(visit.event), sheets.listed(visit.event)
    round = None if visit.loose else _round(visit, everything)
    board = sheets.board(visit.event, round) if round else []
    on_board = {sheet for table in board for sheet in table.sheets}
    trouble = visit.desk.queue.trouble or progress.trouble
    html = visit.render(
        "arrivals",
        round=round,
        progress=progress,
        trouble=words.finding(trouble, visit.language) if trouble else "",
        board=board,
        tally=Counter(table.state for table in board),
        # A sheet that still needs the organiser is listed under every round, so that none is overlooked.
        sheets=[
            sheet for sheet in everything if sheet.round in (round, None) or sheet.questions or sheet.id in on_board
        ],
        asked={question.sheet: question for question in reversed(review.questions(visit.event))},
    )
    widget(visit, "arrivals", html, lambda _: send_samples(visit))


def _round(visit: Visit, everything: list[SheetLine]) -> int:
    """The board turns to the round that new sheets are of."""
    placed = {sheet.id: sheet.round for sheet in everything if sheet.round}
    known = st.session_state.get(visit.key("known"), placed)
    st.session_state[visit.key("known")] = placed
    new = {round for sheet, round in placed.items() if sheet not in known}
    if new and st.session_state.get(visit.key("round")) not in new:
        st.session_state[visit.key("round")] = min(new)
    return visit.choose_round(sheets.current_round(visit.event))
