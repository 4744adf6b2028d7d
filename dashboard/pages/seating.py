"""Who sits where, and the papers for the tables."""

import streamlit as st

from dashboard.html import url
from dashboard.visit import Visit
from pipeline.tournament.results import SeatingList
from pipeline.usecases import roster, seating, sheets


def show(visit: Visit) -> None:
    st.title(visit.t("page-seating"), anchor=False)
    if not roster.entries(visit.tournament_file):
        visit.notice(visit.t("no-players-yet"))
        visit.next_step("players", visit.t("page-players"))
        return
    if not any(table.players for table in seating.listed(visit.tournament_file).tables):
        visit.notice(visit.t("not-seated"))
        _seat(visit, first_time=True)
        st.subheader(visit.t("seats-itself"), anchor=False)
        st.write(visit.t("seats-itself-text"))
        with st.container(horizontal=True):
            round = sheets.current_round(visit.tournament_file)
            st.link_button(visit.t("print-blank"), url("/sheets.pdf", visit.tournament_file, round=round))
            st.button(visit.t("next-collect"), on_click=visit.go, args=("collect",))
        _import(visit)
        return
    round = visit.choose_round("seating", sheets.current_round(visit.tournament_file))
    listed = seating.listed(visit.tournament_file, round)
    with st.container(horizontal=True):
        printing = ":material/print:"
        st.link_button(visit.t("print-sheets"), url("/sheets.pdf", visit.tournament_file, round=round), icon=printing)
        if visit.overview.by_sets:
            evening = url("/sheets.pdf", visit.tournament_file, round=round, evening="yes")
            st.link_button(visit.t("print-evening"), evening, icon=printing)
        seating_list = url("/seating.pdf", visit.tournament_file, round=round)
        st.link_button(visit.t("print-seating"), seating_list, icon=printing, disabled=not listed.tables)
        visit.next_step("collect", visit.t("next-collect"))
    if not listed.tables:
        visit.notice(visit.t("round-not-seated"))
    if listed.repeats:
        better = min(seating.offer(visit.tournament_file).values()) < listed.repeats
        visit.notice(f"{visit.t('repeats', count=listed.repeats)} {visit.t('repeats-better') if better else ''}")
    with st.expander(visit.t("swap")):
        _swap(visit, round, listed)
    with st.expander(visit.t("seat-again"), key="seat-again", on_change="rerun"):
        if st.session_state["seat-again"]:
            _seat(visit, first_time=False)
    _import(visit)
    visit.html("seating", listed=listed, round=round, plan=seating.plan(visit.tournament_file))


def _seat(visit: Visit, first_time: bool) -> None:
    offers = seating.offer(visit.tournament_file)
    methods = sorted(offers, key=offers.__getitem__) + ([] if first_time else ["none"])

    def name(method: str) -> str:
        return visit.t("method-walking" if method == "rotation" and visit.overview.by_sets else f"method-{method}")

    captions = [visit.t("repeats", count=offers[method]) if offers.get(method) else "" for method in methods]
    method = st.radio(visit.t("method"), methods, format_func=name, captions=captions)
    draw = st.checkbox(visit.t("draw"), value=first_time)
    start, rounds = 1, visit.overview.tournament.rounds
    if not first_time:
        label = visit.t(f"from-{visit.round_word}")
        start = st.number_input(label, 1, rounds, sheets.current_round(visit.tournament_file), width=250)
    visit.button(
        visit.t("seat"),
        lambda: seating.seat(visit.tournament_file, method, draw=draw, from_round=start, who=visit.who),
        visit.t("seated"),
        type="primary",
    )


def _swap(visit: Visit, round: int, listed: SeatingList) -> None:
    present = [player for table in listed.tables for player in table.players] + list(listed.byes.get(round, ()))
    names = {player.number: f"{player.number}. {player.name}" for player in present}
    # The boxes are empty again once the seats change, so that a second click does not swap them back.
    form = visit.key("-".join(map(str, (round, *names))))
    one, other = (
        column.selectbox(
            visit.t(box), sorted(names), None, names.__getitem__, key=f"{box}-{form}", placeholder=visit.t("choose")
        )
        for column, box in zip(st.columns(2), ("swap-one", "swap-other"), strict=True)
    )
    onwards = st.checkbox(visit.t("swap-onwards"))
    if one and other and one != other:
        visit.button(
            visit.t("swap-now"),
            lambda: seating.swap(visit.tournament_file, round, one, other, onwards=onwards, who=visit.who),
            visit.t("saved"),
            type="primary",
        )


def _import(visit: Visit) -> None:
    with st.expander(visit.t("seating-import")):
        st.write(visit.t("seating-format"))
        visit.take_file("seating", seating.import_file)
