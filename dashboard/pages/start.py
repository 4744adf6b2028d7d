"""The first visit, and the choice of a tournament."""

import datetime

import streamlit as st

from dashboard import restoring, tournament_list
from dashboard.opening import open_button
from dashboard.pages import settings
from dashboard.trouble import explain
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.usecases import demo, intake, tournaments
from pipeline.usecases.open_tournament import shipped_rules

OWN_RULES = ""


def show(visit: Visit) -> None:
    if st.session_state.get("creating"):
        _create(visit)
        return
    listed = tournaments.listed(visit.desk.folder)
    st.title(visit.t("page-start" if listed else "welcome"), anchor=False)
    if listed:
        tournament_list.show(visit, listed)
    else:
        st.write(visit.t("welcome-text"))
    trying, checking, running = st.columns(3, border=True)
    with trying:
        st.subheader(visit.t("demo-title"), anchor=False)
        st.write(visit.t("demo-text"))
        visit.button(
            visit.t("demo"),
            lambda: visit.open(demo.create(visit.desk.folder, visit.language), "collect"),
            type="secondary" if listed else "primary",
        )
    with checking:
        st.subheader(visit.t("loose-title"), anchor=False)
        st.write(visit.t("loose-text"))
        visit.button(visit.t("loose"), lambda: visit.open(tournaments.loose(visit.desk.folder), "collect"))
        visit.button(visit.t("samples"), lambda: send_samples(visit))
    with running:
        st.subheader(visit.t("new-title"), anchor=False)
        st.write(visit.t("new-text"))
        st.button(visit.t("new"), on_click=st.session_state.update, kwargs={"creating": True})
    for refusal in tournaments.unopened(visit.desk.folder).values():
        visit.notice(explain(refusal, visit.language), "bad")
    restoring.show(visit)
    visit.html("folder", label=visit.t("data-folder"), folder=visit.desk.folder)
    open_button(visit, visit.t("backup.open-folder"), visit.desk.folder)


def send_samples(visit: Visit) -> None:
    tournament_file = tournaments.loose(visit.desk.folder)
    for sample in demo.samples():
        intake.receive(tournament_file, sample.name, sample.read_bytes(), who=visit.who)
    visit.desk.queue.wake()
    visit.open(tournament_file, "collect")


def _create(visit: Visit) -> None:
    st.title(visit.t("new"), anchor=False)
    games = tournaments.games() | {OWN_RULES: visit.t("own-rules")}
    with st.container(width=800):
        name = st.text_input(visit.t("tournament-name"), max_chars=settings.MOST_LETTERS)
        game = st.selectbox(visit.t("game"), list(games), format_func=games.__getitem__)
        rules_file = st.file_uploader(visit.t("rules-file"), type="toml") if game == OWN_RULES else None
        day, place, language = settings.particulars(visit, "new", datetime.date.today().isoformat(), "", visit.language)
        chosen = settings.choose(visit, game, shipped_rules(game).settings, tournaments.choices(game)) if game else {}
        with st.container(horizontal=True):
            create = st.button(visit.t("create"), type="primary")
            st.button(visit.t("back"), on_click=st.session_state.pop, args=("creating",))

    def created() -> None:
        if not name.strip():
            raise Refusal("screen.name-needed")
        if not game and not rules_file:
            raise Refusal("screen.rules-needed")
        tournament_file = tournaments.new_path(visit.desk.folder, name)
        text = rules_file.getvalue() if rules_file else None
        tournaments.create(
            tournament_file,
            game,
            name,
            rules_file=text,
            settings=chosen,
            language=language,
            date=day,
            place=place,
            who=visit.who,
        )
        del st.session_state["creating"]
        visit.open(tournament_file, "players")

    if create:
        visit.attempt(created)
        st.rerun()
