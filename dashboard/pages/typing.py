"""Typing a sheet in, checked line by line: a new one, or one whose photo cannot be read."""

from dataclasses import dataclass

import streamlit as st

from dashboard import typed_sheet
from dashboard.pictures import page_url, whole_pages
from dashboard.server.query import number_in
from dashboard.typed_sheet import TypedLine, TypedSheet
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.refusal import Refusal
from pipeline.sheet import Kind
from pipeline.usecases import corrections, sheets, tournaments, typing


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Every action brings the whole grid, so none can miss a cell. See `assets/draft.js`."""

    kind: tuple[Kind, ...]
    hand: tuple[int | None, ...]
    cell: tuple[str, ...]
    opened_at: int
    cursor: int | None = None

    def sheet(self) -> TypedSheet:
        width = len(self.cell) // len(self.kind)
        lines = (
            TypedLine(kind, hand, self.cell[at * width : (at + 1) * width])
            for at, (kind, hand) in enumerate(zip(self.kind, self.hand, strict=True))
        )
        return TypedSheet(tuple(lines), self.opened_at, self.cursor)


@dataclass(frozen=True, kw_only=True)
class Insert(Draft):
    row: int


@dataclass(frozen=True, kw_only=True)
class Drop(Draft):
    row: int


@dataclass(frozen=True, kw_only=True)
class Resize(Draft):
    width: int


@dataclass(frozen=True, kw_only=True)
class Save(Draft):
    over_version: int | None = None  # somebody else's change, which the typist has been told of


@dataclass(frozen=True)
class Clear:
    pass


def show(visit: Visit) -> None:
    st.title(visit.t("page-typing"), anchor=False)
    sheet = number_in(st.query_params, "sheet")
    stored = None if sheet is None else sheets.view(visit.tournament_file, sheet, visit.language)
    game = _choose_game(visit, stored.record.game if stored else "") if visit.loose else ""
    rules, version = typing.rules_of(visit.tournament_file, game), stored.version if stored else 0
    key = visit.key(f"typed-{sheet}-{game}")
    blank = typed_sheet.blank(rules, len(stored.names) if stored else 0, version)
    typed: TypedSheet = st.session_state.get(key, blank)

    def answer(action: Draft | Insert | Drop | Resize | Save | Clear) -> None:
        if isinstance(action, Clear):
            st.session_state.pop(key, None)
            return
        draft = st.session_state[key] = action.sheet().with_room(rules)
        match action:
            case Insert(row=row):
                st.session_state[key] = draft.inserted(row, Kind.PENALTY if rules.penalties else Kind.HAND)
            case Drop(row=row):
                st.session_state[key] = draft.dropped(row)
            case Resize(width=width):
                st.session_state[key] = draft.resized(width)
            case Save(over_version=over_version):
                visit.go("sheet", sheet=save(draft, over_version or draft.opened_at))
                del st.session_state[key]

    def save(draft: TypedSheet, seen: int) -> int:
        rows, typos = draft.read(rules)
        if typos:
            raise Refusal("screen.not-a-number", text=next(iter(typos.values())))
        if sheet is None:
            return corrections.type_in(visit.tournament_file, list(rows.values()), game=game, who=visit.who)
        corrections.retype(visit.tournament_file, sheet, seen, list(rows.values()), game=game, who=visit.who)
        return sheet

    html = visit.render(
        "typing",
        name=key,
        typed=typed,
        checked=typed_sheet.checked(visit, typed, rules, game),
        rules=rules,
        stored=stored,
        pages=whole_pages(visit.tournament_file, stored) if stored else [],
        page_url=page_url,
        kinds=list(Kind),
    )
    widget(visit, "typing", html, answer, script="draft")


def _choose_game(visit: Visit, usual: str) -> str:
    """The choice stands in the address, so that a reload comes back to the same half-typed sheet."""
    games, key = tournaments.games(), visit.key("typing-game")
    game = st.session_state[key] = next(one for one in (st.query_params.get("game"), usual, *games) if one in games)
    st.selectbox(
        visit.t("game"),
        list(games),
        format_func=games.__getitem__,
        key=key,
        on_change=lambda: st.query_params.update(game=st.session_state[key]),
        width=500,
    )
    return str(game)
