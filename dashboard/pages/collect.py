"""Getting the sheets in: the drop zone, the board of the round's tables and the list, worst first."""

from collections import Counter

import streamlit as st

from dashboard.html import url
from dashboard.pages.start import send_samples
from dashboard.server.codes import Role
from dashboard.server.uploads import LIMITS
from dashboard.trouble import explain
from dashboard.visit import Visit
from dashboard.widget import Action, widget
from pipeline.reading.words import tesseract_trouble
from pipeline.usecases import intake, review, sheets, words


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
    latest = max((sheet.round for sheet in everything if sheet.round), default=1)
    round = None if visit.loose else visit.choose_round("collect", min(latest, visit.overview.tournament.rounds))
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

    def answer(action: Action) -> None:
        if action["do"] == "close-round":
            review.close_round(visit.event, int(action["round"]), who=visit.who)
        else:
            send_samples(visit)

    widget(visit, "arrivals", html, answer)
