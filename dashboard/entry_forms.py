"""The forms that change one entry, on the Players page and on his card."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.tournament.model import Entry
from pipeline.usecases import roster, seating

Save = Callable[..., object]
"""A use case with all its arguments but `version` and `who`."""

NEVER_CAME, STAYS = 0, -1  # in place of the last round played


def change_entry(visit: Visit, number: int) -> None:
    entry, _ = roster.entry(visit.tournament_file, number)
    removal = ["remove"] if roster.rules(visit.tournament_file).forfeit else []
    ruling = "reinstate" if entry.disqualified else "disqualify"
    action = st.radio(
        visit.t("players.what-happened"),
        ["edit", "join", "miss", "withdraw", "substitute", *removal, ruling, "delete"],
        format_func=lambda action: visit.t(f"players.action-{action}"),
        key=visit.key(f"entry-action-{number}-{ruling}"),
    )
    entry_form(visit, number, action)


def entry_form(visit: Visit, number: int, action: str) -> None:
    """It keeps the entry as it was when the form was opened, so that a colleague's later change is not overwritten."""
    opened = visit.key("entry-opened")
    fresh = (number, action, *roster.entry(visit.tournament_file, number))
    kept = st.session_state.get(opened, fresh)
    if kept is fresh or kept[:2] != fresh[:2] or _form(visit, kept) not in st.session_state:
        st.session_state[opened] = fresh
    _, _, entry, version = st.session_state[opened]
    form = _form(visit, st.session_state[opened])
    with st.form(f"form-{form}", border=False):
        use_case = FORMS[action](visit, form, entry)

        def save() -> None:
            try:
                use_case(version=version, who=visit.who)
            except Refusal:
                if roster.entry(visit.tournament_file, number)[1] != version:
                    st.session_state.pop(opened, None)
                raise
            st.session_state.pop(opened, None)

        label = visit.t(f"players.button-{action}" if action in ("disqualify", "reinstate", "delete") else "save")
        saving(visit, label, save, visit.t("saved"), key=form)


def _form(visit: Visit, opened: tuple[int, str, Entry, int]) -> str:
    """The key of the form's button, which is in the session for as long as the form stays on the screen."""
    number, action, _, version = opened
    return visit.key(f"entry-{number}-{action}-{version}")


def saving(visit: Visit, label: str, change: Callable[[], object], done: str = "", key: str | None = None) -> None:
    """A form's button. Not a callback: `change` holds the typed values, to be called again after a confirmation."""
    if st.form_submit_button(label, type="primary", key=key):
        visit.attempt(change, done)
        st.rerun()


def entry_boxes(visit: Visit, form: str, entry: Entry) -> Entry:
    def box(field: str) -> str:
        return st.text_input(visit.t(f"players.{field}"), str(getattr(entry, field)), key=f"{form}-{field}")

    name = box("name")
    left, right = st.columns(2)
    with left:
        club, id = box("club"), box("id")
    with right:
        team = box("team")
        pair = box("pair") if roster.rules(visit.tournament_file).entrant == "player" else entry.pair
    # A heading is the user's text, which a label would render as Markdown.
    headings = dict.fromkeys(heading for one in roster.entries(visit.tournament_file) for heading in one.columns)
    columns = {}
    for at, heading in enumerate(headings):
        visit.html("column-heading", heading=heading)
        label = visit.t("players.other-column", number=at + 1)
        columns[heading] = st.text_input(
            label, entry.columns.get(heading, ""), key=f"{form}-column-{heading}", label_visibility="collapsed"
        )
    return replace(entry, name=name, club=club, team=team, pair=pair, id=id, columns=columns)


def round_name(visit: Visit, round: int) -> str:
    return phrases.where(round, None, visit.language, visit.overview.terms)


def round_names(visit: Visit) -> dict[int, str]:
    return {round: round_name(visit, round) for round in range(1, visit.overview.tournament.rounds + 1)}


def choice(visit: Visit, key: str, label: str, options: dict[int, str], default: int) -> int:
    index = list(options).index(default) if default in options else len(options) - 1
    return st.selectbox(visit.t(label), list(options), index, options.__getitem__, key=key)


def round_box(visit: Visit, form: str, label: str, default: int) -> int:
    return choice(visit, f"{form}-round-{default}", label, round_names(visit), default)


def _edit(visit: Visit, form: str, entry: Entry) -> Save:
    return partial(roster.edit, visit.tournament_file, entry_boxes(visit, form, entry))


def _join(visit: Visit, form: str, entry: Entry) -> Save:
    first_round = round_box(visit, form, "players.plays-from", entry.first_round)
    return partial(roster.join, visit.tournament_file, entry.number, first_round)


def _miss(visit: Visit, form: str, entry: Entry) -> Save:
    st.write(visit.t("players.miss-text"))
    with st.container(horizontal=True):
        names = round_names(visit).items()
        missed = [round for round, name in names if st.checkbox(name, round in entry.missed, key=f"{form}-{round}")]
    return partial(roster.miss, visit.tournament_file, entry.number, *missed)


def _last_round(visit: Visit, form: str, entry: Entry) -> int | None:
    """Asks for the last round played, which is plain even while its sheets are not in. Returns the one after it."""
    *earlier, (last, _) = round_names(visit).items()
    options = {NEVER_CAME: visit.t("players.never-came"), **dict(earlier), last: visit.t("players.stays")}
    default = seating.round_in_play(visit.tournament_file) if entry.last_round is None else entry.last_round
    played = choice(visit, f"{form}-last", "players.last-round", options, default)
    return None if played == last else played + 1


def _withdraw(visit: Visit, form: str, entry: Entry) -> Save:
    return partial(roster.withdraw, visit.tournament_file, entry.number, _last_round(visit, form, entry))


def _remove(visit: Visit, form: str, entry: Entry) -> Save:
    options = {**round_names(visit), STAYS: visit.t("players.not-removed")}
    now = seating.round_in_play(visit.tournament_file) if entry.last_round is None else entry.last_round + 1
    round = choice(visit, f"{form}-from", "players.removed-in", options, now)
    return partial(
        roster.withdraw, visit.tournament_file, entry.number, None if round == STAYS else round, removed=True
    )


def _substitute(visit: Visit, form: str, entry: Entry) -> Save:
    coming = entry_boxes(visit, form, Entry("", entry.club, entry.team, entry.pair))
    next_round = seating.first_open_round(visit.tournament_file)
    missed = [round for round in entry.missed if round >= next_round - 1]
    default = missed[0] if missed else next_round if entry.last_round is None else entry.last_round + 1
    round = round_box(visit, form, "players.plays-from", default)
    one_round = st.checkbox(visit.t("players.only-once"), bool(missed), key=f"{form}-once")
    return partial(roster.substitute, visit.tournament_file, entry.number, coming, round, one_round=one_round)


def _disqualify(visit: Visit, form: str, entry: Entry) -> Save:
    st.write(visit.t("players.disqualify-text"))
    return partial(roster.disqualify, visit.tournament_file, entry.number, _last_round(visit, form, entry))


def _reinstate(visit: Visit, _form: str, entry: Entry) -> Save:
    st.write(visit.t("players.reinstate-text"))
    return partial(roster.reinstate, visit.tournament_file, entry.number)


def _delete(visit: Visit, _form: str, entry: Entry) -> Save:
    st.write(visit.t("players.delete-text"))
    return partial(roster.delete, visit.tournament_file, entry.number)


FORMS: dict[str, Callable[[Visit, str, Entry], Save]] = {
    form.__name__.lstrip("_"): form
    for form in (_edit, _join, _miss, _withdraw, _remove, _substitute, _disqualify, _reinstate, _delete)
}
