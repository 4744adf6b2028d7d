"""One person's view of the dashboard: his language, his name for the log and the tournament that he has open."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.desk import Desk
from dashboard.html import render, words
from dashboard.server.guard import AT_LAPTOP
from dashboard.server.query import number_in
from dashboard.trouble import explain
from pipeline.refusal import Refusal
from pipeline.usecases.trial import Unconfirmed
from pipeline.usecases.view_models import Overview


@dataclass(frozen=True)
class Visit:
    desk: Desk
    language: str
    who: str
    open_tournament: Overview | None
    pages: Mapping[str, st.Page]

    @property
    def overview(self) -> Overview:
        if self.open_tournament is None:
            raise Refusal("server.no-tournament")
        return self.open_tournament

    @property
    def tournament_file(self) -> Path:
        return self.overview.path

    @property
    def loose(self) -> bool:
        """Whether sheets are just being checked, with no tournament."""
        return not self.overview.tournament.game

    @property
    def at_laptop(self) -> bool:
        """Whether this browser runs on the laptop itself."""
        return st.context.headers.get(AT_LAPTOP) == "yes"

    def t(self, key: str, /, **context: Any) -> str:
        return words(key, self.language, **context)

    def render(self, template: str, /, **context: Any) -> str:
        return render(template, self.language, overview=self.open_tournament, **context)

    def html(self, template: str, /, **context: Any) -> None:
        st.html(self.render(template, **context))

    def notice(self, text: str, kind: str = "info") -> None:
        """`kind` is info, good or bad."""
        self.html("notice", text=text, kind=kind)

    def key(self, name: str) -> str:
        """A key in the session that belongs to the open tournament, so that nothing carries over to another."""
        return f"{name}-{self.overview.tournament.key}"

    def make(self, change: Callable[[], object], done: str = "") -> bool:
        """Whether the change is made. If it is held back, `consequences.py` asks, and then calls it again."""
        try:
            change()
        except Unconfirmed as held_back:
            st.session_state[self.key("unconfirmed")] = (change, done, held_back.consequences)
            self.flash("", "info")  # for a fragment, which then runs the whole page
            return False
        if done:
            self.flash(done, "good")
        return True

    def attempt(self, change: Callable[[], object], done: str = "") -> None:
        """Makes a change, and has the next run of the page say how it went."""
        self.flash("", "info")  # what was said of the last change no longer holds
        try:
            self.make(change, done)
        except Exception as error:
            self.flash(explain(error, self.language), "bad")

    def flash(self, text: str, kind: str) -> None:
        st.session_state["flash"] = {"text": text, "kind": kind, "id": secrets.token_hex(4)}

    def button(self, label: str, change: Callable[[], object], done: str = "", **options: Any) -> None:
        """Not a callback, which would miss a box that was left by this very click."""
        if st.button(label, **options):
            with st.spinner(self.t("working")):
                self.attempt(change, done)
            st.rerun()

    def take_file(self, name: str, use_case: Callable[..., object]) -> None:
        """A box for one spreadsheet, which goes to the use case at once. The box is then empty again."""
        key = f"{name}-{st.session_state.setdefault('files-taken', 0)}"

        def take() -> None:
            st.session_state["files-taken"] += 1
            if file := st.session_state[key]:
                self.attempt(lambda: use_case(self.tournament_file, file.getvalue(), who=self.who), self.t("imported"))

        st.file_uploader(self.t("spreadsheet"), key=key, on_change=take)

    def go(self, page: str, /, **query: object) -> None:
        st.session_state["go"] = (page, {name: str(value) for name, value in query.items()})

    def open(self, tournament_file: Path, page: str) -> None:
        self.desk.remember(tournament_file)
        self.go(page, tournament=tournament_file.name)

    def next_step(self, page: str, label: str) -> None:
        st.button(label, type="primary", icon=":material/arrow_forward:", on_click=self.go, args=(page,))

    @property
    def round_word(self) -> str:
        return self.overview.terms.round

    def choose_round(self, page: str, default: int) -> int:
        """The round stands in the address, so it stays through a reload, and when the day moves on."""
        rounds, key = range(1, self.overview.tournament.rounds + 1), self.key(f"{page}-round")
        asked = number_in(st.query_params, "round")
        round = st.session_state[key] = asked if asked and asked in rounds else default
        if asked != round:
            st.query_params["round"] = str(round)
        st.segmented_control(
            self.t(self.round_word),
            rounds,
            format_func=lambda round: self.t(f"{self.round_word}-n", n=round),
            required=True,
            key=key,
            on_change=lambda: st.query_params.update(round=str(st.session_state[key])),
            label_visibility="collapsed",
        )
        return round
