"""The roster: typed or imported, and changed during the day."""

from dataclasses import replace

import streamlit as st

from dashboard.entry_forms import change_entry, entry_boxes, round_box, saving
from dashboard.take_back import take_back_button
from dashboard.visit import Visit
from pipeline.tournament.model import HIGHEST_START_NUMBER, Entry
from pipeline.usecases import roster, seating
from pipeline.usecases.roster_import import import_roster


def show(visit: Visit) -> None:
    st.title(visit.t("page-players"), anchor=False)
    entries = roster.entries(visit.tournament_file)
    listed, tools = st.columns([3, 2], gap="medium")
    with listed:
        with st.container():
            if entries:
                visit.next_step("seating", visit.t("players.next"))
        take_back_button(visit)
        seated = {player.number for table in seating.listed(visit.tournament_file).tables for player in table.players}
        visit.html("players", entries=entries, seated=seated, rules=visit.overview.rules)
    with tools:
        importing, adding, changing = st.tabs([visit.t(f"players.{tab}") for tab in ("import", "add", "change")])
        with importing:
            st.write(visit.t("players.format"))
            visit.take_file("roster", import_roster)
        with adding:
            _add(visit)
        with changing:
            _change(visit, entries)


def _add(visit: Visit) -> None:
    # A new form for each entry: what was typed stays after a refusal, and a second click finds no form.
    added = visit.key("entries-added")
    form = f"{added}-{st.session_state.setdefault(added, 0)}"
    start = min(seating.first_open_round(visit.tournament_file), visit.overview.tournament.rounds)
    with st.form(form, border=False):
        entry = entry_boxes(visit, form, Entry(""))
        label, automatic = visit.t("players.own-number"), visit.t("players.next-free")
        number = st.number_input(label, 1, HIGHEST_START_NUMBER, None, placeholder=automatic, key=f"{form}-number")
        from_round = round_box(visit, form, "players.plays-from", start)

        def add() -> None:
            new = [replace(entry, number=number or 0)]
            [entered] = roster.enter(visit.tournament_file, new, from_round, who=visit.who)
            st.session_state[added] += 1
            visit.flash(visit.t("players.entered", name=entered.name, number=entered.number), "good")

        saving(visit, visit.t("players.add-to-list"), add)


def _change(visit: Visit, entries: list[Entry]) -> None:
    labels = {entry.number: f"{entry.number}. {entry.name}" for entry in entries if not entry.stand_in}
    # A box keeps showing a label that has since been corrected, so it is then replaced, with the same choice.
    chosen = visit.key("entry-chosen")
    number, label, box = st.session_state.get(chosen, (None, None, 0))
    box += labels.get(number) != label
    index = list(labels).index(number) if number in labels else None
    number = st.selectbox(
        visit.t("players.who"),
        list(labels),
        index,
        labels.__getitem__,
        key=f"{chosen}-{box}",
        placeholder=visit.t("choose"),
    )
    st.session_state[chosen] = (number, labels.get(number or 0), box)
    if number is not None:
        change_entry(visit, number)
