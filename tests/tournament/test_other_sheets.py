"""What is done to one sheet leaves the results of the others alone, or says so first."""

import pytest

from pipeline.text.consequences import sections
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, history, review, sheets, standings
from pipeline.usecases.totals import enter_totals
from pipeline.usecases.trial import Unconfirmed, accepting
from pipeline.verdict.record import Act, Meeting, Placing, Ruling
from tests.tournament.club import (
    NOTHING,
    ORDERED,
    WHO,
    asks,
    kop,
    kop_rows,
    seats,
    send,
    set_rows,
    state,
    tournament,
    troefcall,
)

GAMES = {"kop-a3d": 4, "troefcall": 2, "klaverjas": 2, "zero-sum": 5}
NO_TIE_POINT = {"tie_point": "off"}


def counted(tournament_file):
    """The sheets that count, with their rounds."""
    return {table.sheet: table.round for table in standings.results(tournament_file).tables}


def form(tournament_file, sheet):
    return tournament_file, sheet, sheets.view(tournament_file, sheet).version


def rows(extra):
    """Another sheet for each number."""
    return kop_rows([*ORDERED, *[NOTHING[0]] * 2 * extra])


def shown(change):
    with pytest.raises(Unconfirmed) as held_back:
        change()
    return " ".join(line for section in sections(held_back.value.consequences, "en") for line in section.lines)


def at(tournament_file, round, table):
    return Placing((Meeting(round, table, seats(tournament_file, round)[table - 1]),))


@pytest.mark.parametrize("method", ["rotation", "none"])
@pytest.mark.parametrize("change", ["set aside", "another table's", "placed anew"])
def test_a_sheet_that_named_no_round_stays_in_the_one_it_came_in(tmp_path, method, change):
    file = kop(tmp_path, 4, method, settings=NO_TIE_POINT)
    first, second, third = (send(file, (1, 2, 3, 4), rows(extra)) for extra in range(3))
    assert counted(file) == {first: 1, second: 2, third: 3}
    line = {
        "set aside": lambda: corrections.set_aside(*form(file, first), who=WHO),
        "another table's": lambda: review.another_tables(*form(file, first), who=WHO),
        "placed anew": lambda: review.place(*form(file, first), Placing((Meeting(4, 1, (1, 2, 3, 4)),)), who=WHO),
    }[change]()
    assert counted(file) == {second: 2, third: 3} | ({first: 4} if change == "placed anew" else {})
    history.undo(file, line, who=WHO)
    assert counted(file) == {first: 1, second: 2, third: 3}


@pytest.mark.parametrize("game", GAMES)
def test_undoing_totals_moves_no_later_sheet(tmp_path, game):
    size, settings = GAMES[game], NO_TIE_POINT if game == "kop-a3d" else {}
    file = tournament(tmp_path, game, [Entry(f"Player {n}") for n in range(size)], "none", rounds=3, settings=settings)
    totals = {"troefcall": (8, 0), "klaverjas": (1592, 1000)}.get(game, (9, 3, -4, -8, 0)[:size])
    players = tuple(range(1, size + 1))
    line = enter_totals(file, 1, {1: dict(zip(players, totals, strict=True))}, who=WHO)
    hand = {"troefcall": (2, 0), "klaverjas": (100, 0, 62, 0)}.get(game, (1, 1, -1, -1, None)[:size])
    typed = typed_rows(hand, {"kop-a3d": 44, "klaverjas": 16}.get(game, 4), game == "klaverjas")
    heads = [head for player in players for head in ((player, "roem") if game == "klaverjas" else (player,))]
    later = send(file, heads, typed, 2 if game == "troefcall" else None)  # a set is never assumed
    assert counted(file)[later] == 2
    with accepting():
        history.undo(file, line, who=WHO)
    assert counted(file) == {later: 2}


def typed_rows(hand, count, with_roem):
    total = tuple(None if with_roem and at % 2 else count * (value or 0) for at, value in enumerate(hand))
    return kop_rows([hand] * count, total, count)


def test_a_sheet_placed_anew_takes_nothing_from_one_placed_anew_before_it(tmp_path):
    file = kop(tmp_path, 20)
    one, other = (send(file, ["A", "B", "C", "D"], rows(extra)) for extra in range(2))
    review.place(*form(file, other), at(file, 1, 1), who=WHO)
    review.place(*form(file, one), at(file, 1, 1), who=WHO)
    assert (counted(file), asks(file)) == ({other: 1}, ["second"])


def test_an_upload_that_settles_an_earlier_evening_displaces_no_set(tmp_path):
    file = troefcall(tmp_path, [Entry(name) for name in ("Jan Kot", "Ewa", "Jan Lis", "Ola", "Iga", "Kuba")])
    send(file, ("Jan", "opponents"), set_rows((2, 2, 2, 2), (5, 5, 5, 5)), 1)
    second_set = send(file, seats(file, 2)[0], set_rows((-2, -2, 2, 5)), 2, 1)
    assert counted(file) == {second_set: 2}
    send(file, ("Jan Lis", "Ola"), set_rows((2, -5, 2, 2)), 1, 2)
    assert second_set in counted(file)


def test_of_three_rivals_the_chosen_one_counts(tmp_path):
    file = kop(tmp_path, 20)
    first, second, third = (send(file, seats(file, 1)[0], rows(extra), 1, 1) for extra in range(3))
    review.choose(file, third, first, who=WHO)
    assert counted(file) == {third: 1}
    assert [(question.sheet, question.other) for question in review.questions(file)] == [(second, third)]


def test_an_undo_says_which_later_result_it_would_displace(tmp_path):
    file = kop(tmp_path, 20)
    first = send(file, seats(file, 1)[0], rows(0), 1, 1)
    line = corrections.set_aside(*form(file, first), who=WHO)
    second = send(file, seats(file, 1)[0], rows(1), 1, 1)
    assert "Round 1, table 1: Player" in shown(lambda: history.undo(file, line, who=WHO))
    assert counted(file) == {second: 1}
    with accepting():
        history.undo(file, line, who=WHO)
    assert counted(file) == {first: 1}


def test_a_choice_is_undone_without_a_question(tmp_path):
    file = kop(tmp_path, 20)
    first, second = (send(file, seats(file, 1)[0], rows(extra), 1, 1) for extra in range(2))
    history.undo(file, review.choose(file, second, first, who=WHO), who=WHO)
    assert counted(file) == {first: 1}


def test_a_penalty_is_not_dropped_with_its_sheet_unawares(tmp_path):
    file = kop(tmp_path, 20)
    players, penalty = seats(file, 1)[0], Ruling(Act.PENALTY, values=(0, -3, 0, 0))
    first, second = (send(file, players, rows(extra), 1, 1) for extra in range(2))
    review.rule(*form(file, first), penalty, who="Judge")
    warning = shown(lambda: review.choose(file, second, first, who=WHO))
    assert f"Player {players[1]}" in warning and "Judge" in warning
    review.rule(*form(file, second), penalty, who="Judge")
    review.choose(file, second, first, who=WHO)
    assert state(file, second) == "ruled"


@pytest.mark.parametrize(
    "ruling", [Ruling(Act.PENALTY, values=(-3, 0, 0, 0)), Ruling(Act.OVERRULE, values=(9, 1, -4, -6))]
)
def test_a_ruling_does_not_pass_to_another_player_unawares(tmp_path, ruling):
    file = kop(tmp_path, 20)
    one, two, three, four = seats(file, 1)[0]
    sheet = send(file, (one, two, three, four), rows(0), 1, 1)
    review.rule(*form(file, sheet), ruling, who="Judge")
    review.place(*form(file, sheet), at(file, 1, 1), who=WHO)
    swapped = Placing((Meeting(1, 1, (two, one, three, four)),))
    warning = shown(lambda: review.place(*form(file, sheet), swapped, who=WHO))
    assert f"Player {one}" in warning and f"Player {two}" in warning


def test_what_would_have_no_effect_is_refused(tmp_path, refused):
    file = tournament(tmp_path, "zero-sum", [Entry(f"Player {n}") for n in range(9)], "none")
    sheet = send(file, ["A", "B", "C", "D"], kop_rows(length=4))
    with refused("tournament.pick-players"):
        review.place(*form(file, sheet), Placing((Meeting(1, 1, (1, 2, 3, 4, 5)),)), who=WHO)
    corrections.set_aside(*form(file, sheet), who=WHO)
    with refused("rulings.is-set-aside"):
        review.rule(*form(file, sheet), Ruling(Act.PENALTY, values=(-3, 0, 0, 0)), who=WHO)
