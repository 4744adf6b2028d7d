"""The entry list: typed or imported, with late entries, leavers and substitutes."""

from dataclasses import replace

import streamlit as st

from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.tournament.model import Entry
from pipeline.usecases import roster, sheets


def show(visit: Visit) -> None:
    st.title(visit.t("page-players"), anchor=False)
    entries = roster.entries(visit.tournament_file)
    listed, tools = st.columns([3, 2], gap="medium")
    with listed:
        if entries:
            visit.next_step("seating", visit.t("next-seating"))
        visit.html("players", entries=entries)
    with tools:
        importing, adding, changing = st.tabs([visit.t("import"), visit.t("add"), visit.t("change")])
        with importing:
            st.write(visit.t("roster-format"))
            visit.take_file("roster", roster.import_file)
        with adding:
            _add(visit)
        with changing:
            _change(visit, entries)


def _add(visit: Visit) -> None:
    def add() -> None:
        entry = replace(_typed(visit, "add", Entry("")), first_round=st.session_state["add-round"])
        [entered] = roster.enter(visit.tournament_file, [entry], who=visit.who)
        visit.flash(visit.t("entered", name=entered.name, number=entered.number), "good")

    with st.form("add", clear_on_submit=True, border=False):
        _boxes(visit, "add", Entry(""))
        _round(visit, "add", onwards=True)
        visit.submit(visit.t("add-to-list"), add)


def _change(visit: Visit, entries: list[Entry]) -> None:
    by_number = {entry.number: entry for entry in entries if not entry.stand_in}
    number = st.selectbox(
        visit.t("who"),
        list(by_number),
        index=None,
        format_func=lambda number: f"{number}. {by_number[number].name}",
        placeholder=visit.t("choose"),
    )
    if number is None:
        return
    actions = ["edit", "miss", "withdraw", "substitute", *(["remove"] if visit.overview.by_sets else [])]
    action = st.radio(visit.t("what-happened"), actions, format_func=lambda action: visit.t(f"entry-{action}"))
    entry, form, who = by_number[number], visit.key(f"{action}-{number}"), visit.who

    def change() -> None:
        if action == "edit":
            roster.edit(visit.tournament_file, _typed(visit, form, entry), who=who)
            return
        round = st.session_state[f"{form}-round"]
        if action == "substitute":
            roster.substitute(visit.tournament_file, number, _typed(visit, form, Entry("")), round, who=who)
        elif action == "miss":
            roster.miss(visit.tournament_file, number, round, who=who)
        else:
            roster.withdraw(visit.tournament_file, number, round, removed=action == "remove", who=who)

    with st.form(form, border=False):
        if action in ("edit", "substitute"):
            _boxes(visit, form, entry if action == "edit" else replace(entry, name=""))
        if action != "edit":
            _round(visit, form, onwards=action != "miss")
        visit.submit(visit.t("save"), change, visit.t("saved"))


def _fields(visit: Visit) -> tuple[str, ...]:
    return ("name", "club", "team") if visit.overview.by_sets else ("name", "club", "team", "pair")


def _boxes(visit: Visit, form: str, entry: Entry) -> None:
    for field in _fields(visit):
        st.text_input(visit.t(f"entry-{field}"), getattr(entry, field), max_chars=120, key=f"{form}-{field}")


def _typed(visit: Visit, form: str, entry: Entry) -> Entry:
    typed = {field: st.session_state[f"{form}-{field}"].strip() for field in _fields(visit)}
    if not typed["name"]:
        raise Refusal("screen.name-needed")
    return replace(entry, **typed)


def _round(visit: Visit, form: str, onwards: bool) -> None:
    label = visit.t(f"from-{visit.round_word}" if onwards else visit.round_word)
    st.number_input(
        label, 1, visit.overview.tournament.rounds, sheets.current_round(visit.tournament_file), key=f"{form}-round"
    )
