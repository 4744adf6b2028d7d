"""Setting the round's clock, and what else the hall's screen shows."""

from dataclasses import dataclass, replace

import streamlit as st

from dashboard import display
from dashboard.display import Clock
from dashboard.html import url
from dashboard.visit import Visit
from dashboard.widget import fresh_widget
from pipeline.refusal import Refusal

MOST_MINUTES = 600


@dataclass(frozen=True)
class Start:
    round: int
    minutes: int | None


@dataclass(frozen=True)
class Run:
    running: bool


@dataclass(frozen=True)
class Extend:
    by: int  # minutes


@dataclass(frozen=True)
class Stop:
    pass


@dataclass(frozen=True)
class ShowSeating:
    seating: int | None


def show(visit: Visit) -> None:
    st.title(visit.t("page-projector"), anchor=False)
    address = url("/live", visit.tournament_file, language=visit.overview.tournament.language)
    st.link_button(visit.t("projector"), address, icon=":material/cast:", type="primary")
    st.write(visit.t("projector.text"))

    def answer(action: Start | Run | Extend | Stop | ShowSeating) -> None:
        folder, key = visit.desk.folder, visit.overview.tournament.key
        chosen = display.load(folder, key)
        if isinstance(action, ShowSeating):
            display.save(folder, key, replace(chosen, seating=action.seating))
        else:
            display.save(folder, key, replace(chosen, clock=_changed(chosen.clock, action)))

    fresh_widget(visit, "projector", "projector_controls", {}, answer)


def _changed(clock: Clock, action: Start | Run | Extend | Stop) -> Clock:
    match action:
        case Start(round, minutes):
            if not minutes or minutes > MOST_MINUTES:
                raise Refusal("projector.minutes-needed", most=MOST_MINUTES)
            return Clock.started(round, minutes)
        case Run(running):
            return clock.resumed() if running else clock.paused()
        case Extend(by):
            return clock.extended(by)
        case Stop():
            return Clock(minutes=clock.minutes)
