"""Getting the sheets in: the drop zone, the board of the round's tables and the list, worst first."""

from dataclasses import dataclass

import streamlit as st

from dashboard.html import url
from dashboard.pages.start import send_samples
from dashboard.server.codes import Visitor
from dashboard.server.uploads import LIMITS
from dashboard.visit import Visit
from dashboard.widget import fresh_widget, widget
from pipeline.usecases import review


@dataclass(frozen=True)
class CloseRound:
    round: int


@dataclass(frozen=True)
class Samples:
    pass


def show(visit: Visit) -> None:
    st.title(visit.t("page-collect"), anchor=False)
    address = url("/upload", visit.tournament_file, who=visit.who, language=visit.language)
    widget(
        visit, visit.key("drop"), visit.render("drop", address=address, limit=LIMITS[Visitor.ORGANISER]), script="drop"
    )
    with st.container(horizontal=True):
        st.page_link(visit.pages["phones"], label=visit.t("from-phones"))
        st.page_link(visit.pages["typing"])
        if not visit.loose:
            st.page_link(visit.pages["totals"])

    def answer(action: CloseRound | Samples) -> None:
        if isinstance(action, CloseRound):
            closed = review.close_round(visit.tournament_file, action.round, who=visit.who)
            visit.flash(visit.t("rulings.closed", count=closed), "good")
        else:
            send_samples(visit)

    fresh_widget(visit, "arrivals", "arrivals", st.query_params.to_dict(), answer)
