"""Who sits where, and the papers for the tables."""

from functools import partial

import streamlit as st

from dashboard.entry_forms import round_box, round_name
from dashboard.html import url
from dashboard.take_back import take_back_button
from dashboard.visit import Visit
from pipeline.text import phrases
from pipeline.tournament.model import Method
from pipeline.tournament.seating_list import SeatingList
from pipeline.usecases import printing, roster, seating, sheets
from pipeline.usecases.seating_import import import_seating

PRINTER = ":material/print:"


def show(visit: Visit) -> None:
    st.title(visit.t("page-seating"), anchor=False)
    if not roster.entries(visit.tournament_file):
        visit.notice(visit.t("seating.no-players"))
        visit.next_step("players", visit.t("page-players"))
        return
    current = seating.version(visit.tournament_file)
    version = st.session_state.get(visit.key("seating-seen"), current)  # what was on the screen at the click
    st.session_state[visit.key("seating-seen")] = current
    if not current:
        _not_seated(visit, version)
        return
    round = visit.choose_round("seating", sheets.current_round(visit.tournament_file))
    listed, plan = seating.listed(visit.tournament_file, round), seating.plan(visit.tournament_file)
    names = roster.names(visit.tournament_file, visit.language)
    _print_buttons(visit, round, listed)
    # What comes and goes has a container of its own, so that the expanders under it stay open.
    with st.container():
        _stale_prints(visit, round)
        if not listed.tables:
            visit.notice(visit.t("seating.round-not-seated"))
        if listed.repeats and plan.method is not Method.STANDINGS:
            better = min(seating.offer(visit.tournament_file).values()) < listed.repeats
            repeats = visit.t("seating.repeats", count=listed.repeats)
            visit.notice(f"{repeats} {visit.t('seating.repeats-better') if better else ''}")
        _by_standings(visit, version)
    with st.expander(visit.t("seating.swap")):
        _swap(visit, round, listed, names, version)
    with st.expander(visit.t("seating.seat-again"), key="seat-again", on_change="rerun"):
        if st.session_state["seat-again"]:
            _seat(visit, version, first_time=False)
    _import(visit)
    take_back_button(visit)
    visit.html("seating", listed=listed, round=round, plan=plan, names=names)


def _not_seated(visit: Visit, version: int) -> None:
    visit.notice(visit.t("seating.not-seated"))
    _seat(visit, version, first_time=True)
    _by_standings(visit, version)
    st.subheader(visit.t("seating.seats-itself"), anchor=False)
    st.write(visit.t("seating.seats-itself-text"))
    with st.container(horizontal=True):
        round = sheets.current_round(visit.tournament_file)
        st.link_button(visit.t("seating.print-blank"), url("/sheets.pdf", visit.tournament_file, round=round))
        st.button(visit.t("seating.next"), on_click=visit.go, args=("collect",))
    _import(visit)


def _print_button(visit: Visit, label: str, path: str, **query: object) -> None:
    st.link_button(visit.t(label), url(path, visit.tournament_file, **query), icon=PRINTER)


def _print_buttons(visit: Visit, round: int, listed: SeatingList) -> None:
    with st.container(horizontal=True):
        _print_button(visit, "seating.print-sheets", "/sheets.pdf", round=round)
        if listed.rules.several_results:
            _print_button(visit, "seating.print-evening", "/sheets.pdf", round=round, evening="yes")
        if listed.tables:
            _print_button(visit, "seating.print-list", "/seating.pdf", round=round)
        _print_button(visit, f"seating.print-every-{listed.rules.terms.round}", "/seating.pdf")
        visit.next_step("collect", visit.t("seating.next"))


def _stale_prints(visit: Visit, round: int) -> None:
    stale = printing.stale(visit.tournament_file, round)
    if stale.to_print:
        visit.notice(visit.t("seating.stale-sheets", tables=phrases.tables(stale.to_print, visit.language)), "bad")
        _print_button(visit, "seating.print-stale", "/sheets.pdf", round=round, stale="yes")
    if stale.to_take_away:
        visit.notice(visit.t("seating.unused-sheets", tables=phrases.tables(stale.to_take_away, visit.language)))
    if stale.seating_list:
        visit.notice(visit.t("seating.stale-list"), "bad")


def _by_standings(visit: Visit, version: int) -> None:
    round, plan = seating.first_open_round(visit.tournament_file), seating.plan(visit.tournament_file)
    if not 1 < round <= visit.overview.tournament.rounds:
        return

    with st.expander(visit.t("seating.by-standings"), expanded=plan.method is Method.STANDINGS):
        st.write(visit.t("seating.by-standings-text"))
        avoid_repeats = st.checkbox(visit.t("seating.avoid-repeats"), plan.avoid_repeats)

        def seat() -> None:
            repeats = seating.seat_by_standings(
                visit.tournament_file, round, avoid_repeats=avoid_repeats, version=version, who=visit.who
            )
            again = visit.t("seating.repeats", count=repeats) if repeats else ""
            visit.flash(f"{visit.t('seating.seated')} {again}", "good")
            st.query_params["round"] = str(round)

        visit.button(visit.t("seating.seat-round", round=round_name(visit, round)), seat, type="primary")


def _seat(visit: Visit, version: int, *, first_time: bool) -> None:
    offers, movement = seating.offer(visit.tournament_file), roster.rules(visit.tournament_file).movement
    # The rules' own movement is the default, unless the other method has fewer repeats.
    methods = sorted(offers, key=lambda method: (offers[method], method != Method.ROTATION))
    methods += [] if first_time else [Method.NONE.value]
    method = st.radio(
        visit.t("seating.method"),
        methods,
        format_func=lambda method: visit.t(f"seating.method-{movement if method == Method.ROTATION else method}"),
        captions=[visit.t("seating.repeats", count=offers[method]) if offers.get(method) else "" for method in methods],
    )
    seed = seating.new_seed() if st.checkbox(visit.t("seating.draw"), value=first_time) else None
    start = seating.first_open_round(visit.tournament_file)
    if start > 1 or not first_time:
        with st.container(width=250):
            start = round_box(visit, visit.key("seat"), "seating.from", start)
    seat = partial(seating.seat, visit.tournament_file, method, seed=seed, from_round=start, version=version)
    visit.button(visit.t("seating.seat"), partial(seat, who=visit.who), visit.t("seating.seated"), type="primary")


def _swap(visit: Visit, round: int, listed: SeatingList, names: dict[int, str], version: int) -> None:
    present = [player for table in listed.tables for player in table.players]
    present += listed.byes.get(round) or listed.unseated.get(round, ())
    labels = {player.number: f"{player.number}. {names[player.number]}" for player in present}
    # The boxes are empty again after a swap, so that a second click does not swap them back.
    swaps = visit.key("swaps")
    form = f"{swaps}-{round}-{st.session_state.setdefault(swaps, 0)}"
    one, other = (
        column.selectbox(
            visit.t(box), sorted(labels), None, labels.__getitem__, key=f"{box}-{form}", placeholder=visit.t("choose")
        )
        for column, box in zip(st.columns(2), ("seating.swap-one", "seating.swap-other"), strict=True)
    )
    onwards = st.checkbox(visit.t("seating.swap-onwards"))
    if one and other and one != other:

        def swap() -> None:
            seating.swap(visit.tournament_file, round, one, other, onwards=onwards, version=version, who=visit.who)
            st.session_state[swaps] += 1

        visit.button(visit.t("seating.swap-now"), swap, visit.t("saved"), type="primary")


def _import(visit: Visit) -> None:
    with st.expander(visit.t("seating.import")):
        st.write(visit.t("seating.format"))
        visit.take_file("seating", import_seating)
