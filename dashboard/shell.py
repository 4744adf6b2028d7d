"""What stands around every page: the open tournament, the steps of the day, the language and the last message."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dashboard import frame
from dashboard.consequences import ask_to_confirm
from dashboard.desk import Desk
from dashboard.html import render
from dashboard.language import LANGUAGE_COOKIE
from dashboard.pages import (
    backup,
    collect,
    phones,
    players,
    projector,
    publish,
    review,
    season,
    seating,
    settings,
    sheet,
    standings,
    start,
    totals,
    typing,
)
from dashboard.trouble import explain
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.text.defaults import UNNAMED
from pipeline.usecases import tournaments
from pipeline.usecases.view_models import Overview
from pipeline.wording import LANGUAGES

PAGES: dict[str, tuple[Callable[[Visit], None], str]] = {
    "start": (start.show, "home"),
    "players": (players.show, "group"),
    "seating": (seating.show, "print"),
    "collect": (collect.show, "photo_camera"),
    "review": (review.show, "fact_check"),
    "standings": (standings.show, "leaderboard"),
    "publish": (publish.show, "public"),
    "settings": (settings.show, "settings"),
    "phones": (phones.show, "smartphone"),
    "projector": (projector.show, "cast"),
    "backup": (backup.show, "history"),
    "season": (season.show, "calendar_month"),
    "sheet": (sheet.show, "description"),
    "typing": (typing.show, "keyboard"),
    "totals": (totals.show, "functions"),
}
DAY = ("players", "seating", "collect", "review", "standings", "publish")
MORE = ("settings", "phones", "projector", "backup", "season")
LOOSE = ("start", "collect", "review", "phones", "backup", "sheet", "typing")


def show(desk: Desk) -> None:
    st.set_page_config(page_title="Scoresheet", page_icon="/assets/icon.svg", layout="wide", initial_sidebar_state=290)
    language, overview = frame.chosen_language(), _open_tournament(desk)
    pages: dict[str, st.Page] = {}
    who = frame.chosen_name() or UNNAMED
    visit = Visit(desk, language, who, overview, pages)
    for name, (page, icon) in PAGES.items():
        run = partial(page if name in _offered(visit) else start.show, visit)
        title = visit.t(f"page-{name}")
        pages[name] = st.Page(run, title=title, icon=f":material/{icon}:", url_path=name, default=name == "start")
    current = st.navigation(list(pages.values()), position="hidden")
    here = {"tournament": overview.path.name} if overview else {}  # in every address, for a reload and for Back
    if "go" in st.session_state:
        name, query = st.session_state.pop("go")
        st.switch_page(pages[name], query_params=here | query)
    if overview and current.url_path and st.query_params.get("tournament") != overview.path.name:
        st.query_params.update(here)
    frame.show(visit)
    with st.sidebar:
        _sidebar(visit)
    current.run()
    ask_to_confirm(visit)


def show_error(error: Exception) -> bool:
    language = frame.chosen_language()
    st.html(render("notice", language, text=explain(error, language), kind="bad"))
    return True


def _open_tournament(desk: Desk) -> Overview | None:
    try:
        tournament_file = desk.tournament_file(st.query_params.get("tournament") or st.session_state.get("tournament"))
        st.session_state["tournament"] = tournament_file.name
        return tournaments.overview(tournament_file)
    except Refusal:
        return None


def _offered(visit: Visit) -> tuple[str, ...]:
    if visit.open_tournament is None:
        return ("start", "season")
    return LOOSE if visit.loose else tuple(PAGES)


def _sidebar(visit: Visit) -> None:
    visit.html("masthead", may_quit=visit.at_laptop, phones_on=visit.desk.phones.on)
    st.page_link(visit.pages["start"])
    day = [name for name in DAY if name in _offered(visit)]
    for step, name in enumerate(day, 1):
        st.page_link(visit.pages[name], label=f"{step}\\. {visit.pages[name].title}")
    st.divider()
    for name in MORE:
        if name in _offered(visit):
            phones_on = name == "phones" and visit.desk.phones.on
            st.page_link(visit.pages[name], label=visit.t("phones.are-on") if phones_on else None)
    st.space("xxsmall")
    st.text_input(
        visit.t("your-name"),
        frame.chosen_name(),
        key="who",
        max_chars=60,
        placeholder=visit.t("organiser"),
        on_change=frame.remember,
        args=(frame.WHO_COOKIE, "who"),
    )
    st.selectbox(
        "Language · Język · Taal",
        list(LANGUAGES),
        list(LANGUAGES).index(visit.language),
        LANGUAGES.__getitem__,
        key="language",
        on_change=frame.remember,
        args=(LANGUAGE_COOKIE, "language"),
    )
