"""Totals without the hands: a whole round in one grid, or a spreadsheet to compare with the sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import streamlit as st

from dashboard import stand_ins
from dashboard.fields import value_of, whole
from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.refusal import Refusal
from pipeline.sheet import Value
from pipeline.text import phrases
from pipeline.usecases import roster, sheets, totals, typing

ONLY_WITH_PENALTIES = "rulings.totals-short"


@dataclass(frozen=True)
class TypedTable:
    players: tuple[str, ...]  # start numbers
    cells: tuple[str, ...]
    seated: bool  # otherwise the start numbers are typed too
    with_penalties: bool = False

    @property
    def begun(self) -> bool:
        return bool("".join(self.cells if self.seated else (*self.cells, *self.players)).strip())


@dataclass(frozen=True)
class CheckedTable:
    totals: dict[int, Value]  # by start number
    trouble: str = ""
    asks_penalties: str = ""  # the question beside the tick box, where only penalties explain the sum


@dataclass(frozen=True)
class Draft:
    """Every action brings the whole grid, so none can miss a cell. See `assets/draft.js`."""

    table: tuple[int, ...]  # these four: one for each seat
    seated: tuple[bool, ...]
    player: tuple[str, ...]
    cell: tuple[str, ...]
    penalties: tuple[str, ...]  # each tick names its table and the totals that it was given for
    cursor: int | None = None

    def tables(self) -> dict[int, TypedTable]:
        seats: dict[int, list[int]] = {}
        for at, table in enumerate(self.table):
            seats.setdefault(table, []).append(at)
        typed = {}
        for table, own in seats.items():
            players, cells = (tuple(texts[at] for at in own) for texts in (self.player, self.cell))
            typed[table] = TypedTable(players, cells, self.seated[own[0]], tick(table, cells) in self.penalties)
        return {table: one for table, one in typed.items() if one.begun}


@dataclass(frozen=True)
class Save(Draft):
    pass


def tick(table: int, cells: tuple[str, ...]) -> str:
    return "|".join((str(table), *cells))


def show(visit: Visit) -> None:
    st.title(visit.t("page-totals"), anchor=False)
    grid, handed_in = st.tabs([visit.t("typing.totals-grid"), visit.t("totals-compare")])
    with grid:
        _grid(visit, visit.choose_round("totals", sheets.current_round(visit.tournament_file)))
        stand_ins.offer(visit)
    with handed_in:
        st.write(visit.t("totals-compare-text"))
        if file := st.file_uploader(visit.t("spreadsheet"), key=visit.key("handed-in")):
            differences = totals.compare_totals(visit.tournament_file, file.getvalue())
            widget(visit, "differences", visit.render("differences", differences=differences))


def _grid(visit: Visit, round: int) -> None:
    key, names = visit.key(f"totals-{round}"), roster.names(visit.tournament_file, visit.language)
    typed, cursor = st.session_state.get(key, ({}, None))
    seats = max(typing.rules_of(visit.tournament_file).seats)
    open_tables = typing.open_tables(visit.tournament_file, round)
    blank = {
        table: TypedTable(tuple(map(str, players)) or ("",) * seats, ("",) * (len(players) or seats), bool(players))
        for table, players in open_tables.items()
    }

    def answer(action: Draft | Save) -> None:
        begun = action.tables()
        st.session_state[key] = (begun, action.cursor)
        if isinstance(action, Save):
            _save(visit, round, begun)
            del st.session_state[key]

    html = visit.render(
        "totals",
        name=key,
        tables=blank | typed,
        checked={table: _checked(visit, one, open_tables.get(table), names) for table, one in typed.items()},
        counted=typed.keys() - open_tables.keys(),
        cursor=cursor,
        names={str(number): name for number, name in names.items()},
        tick=tick,
    )
    widget(visit, f"totals-{round}", html, answer, script="draft")


def _save(visit: Visit, round: int, typed: Mapping[int, TypedTable]) -> None:
    if not typed:
        raise Refusal("typing.nothing-typed")
    names, open_tables = (
        roster.names(visit.tournament_file, visit.language),
        typing.open_tables(visit.tournament_file, round),
    )
    checked = {table: _checked(visit, one, open_tables.get(table), names) for table, one in typed.items()}
    if wrong := [table for table, one in checked.items() if one.trouble]:
        raise Refusal("typing.totals-wrong", tables=", ".join(map(str, wrong)))
    entered = {table: one.totals for table, one in checked.items()}
    with_penalties = [table for table, one in typed.items() if one.with_penalties]
    totals.enter_totals(visit.tournament_file, round, entered, with_penalties=with_penalties, who=visit.who)
    visit.flash(visit.t("typing.totals-saved", count=len(entered)), "good")


def _checked(visit: Visit, typed: TypedTable, seated: tuple[int, ...] | None, names: Mapping[int, str]) -> CheckedTable:
    if typed.seated and seated and typed.players != tuple(map(str, seated)):
        return CheckedTable({}, visit.t("typing.seated-anew"))
    try:
        seats = [(whole(player), value_of(cell)) for player, cell in zip(typed.players, typed.cells, strict=True)]
    except Refusal as refusal:
        return CheckedTable({}, visit.t("typing.typo", **refusal.context))
    taken = [seat for seat in seats if seat != (None, None)]
    by_player = {player: total for player, total in taken if player is not None}
    if unknown := by_player.keys() - names.keys():
        return CheckedTable({}, visit.t("typing.no-such-number", number=min(unknown)))
    if any(None in seat for seat in taken):
        return CheckedTable({}, visit.t("typing.incomplete"))
    if len(by_player) < len(taken):
        return CheckedTable({}, visit.t("typing.number-twice"))
    finding = totals.totals_trouble(visit.tournament_file, list(by_player.values()))
    checked = CheckedTable(by_player, phrases.finding(finding, visit.language) if finding else "")
    if finding and finding.code == ONLY_WITH_PENALTIES:
        return replace(checked, trouble="" if typed.with_penalties else checked.trouble, asks_penalties=checked.trouble)
    return checked
