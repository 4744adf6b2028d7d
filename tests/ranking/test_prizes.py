from dataclasses import replace

import pytest

from pipeline.ranking.categories import categories
from pipeline.ranking.model import Prizes
from pipeline.tournament.model import Entry
from pipeline.usecases import history, roster, standings
from pipeline.usecases.seating_import import import_seating
from pipeline.usecases.trial import accepting
from tests.ranking.events import change_entry, day, in_order, ranked, totals
from tests.tournament.club import WHO, kop, seats, tournament, troefcall


def choose(tournament_file, **prizes):
    version = standings.prize_choices(tournament_file).version
    standings.choose_prizes(tournament_file, Prizes(**prizes), version, who=WHO)


@pytest.fixture
def teams(tmp_path):
    """Three strong players with 4, 4 and 3 big points, and five weak ones with 3, 2, 2, 1 and 1."""
    labels = ["Few", "Few", "Many", "Many", "few", "Many", "Many", "Many"]
    return day(tmp_path, *(Entry(f"Player {n}", f"{label} club", label) for n, label in enumerate(labels, 1)))


def test_a_team_counts_as_many_members_as_the_smallest_has(teams):
    assert ranked(teams, "teams") == [(1, "Few", 11), (2, "Many", 7)]
    assert standings.results(teams).rankings["teams"].lines[1].dropped == (4, 8)


@pytest.mark.parametrize(("best", "points"), [(1, [4, 3]), (4, [11, 8]), (9, [11, 9])])
def test_a_team_counts_its_best_n_and_clubs_rank_as_teams(teams, best, points):
    assert "clubs" not in standings.results(teams).rankings
    choose(teams, team_best=best, clubs=True)
    assert [line[2] for line in ranked(teams, "teams")] == [line[2] for line in ranked(teams, "clubs")] == points
    assert "Clubs" in history.log(teams)[0].after


def test_a_stale_form_of_prizes_is_refused(teams, refused):
    version = standings.prize_choices(teams).version
    choose(teams, team_best=2)
    with refused("tournament.changed-meanwhile"):
        standings.choose_prizes(teams, Prizes(clubs=True), version, who=WHO)
    with refused("results.no-such-column"):
        choose(teams, columns=("women",))
    assert standings.prize_choices(teams).prizes == Prizes(2)


def test_a_member_and_his_substitute_hold_one_place_in_their_team(tmp_path):
    tournament_file = kop(tmp_path, [Entry(f"Player {n}", team="AB"[n // 2]) for n in range(4)], "none", rounds=2)
    totals(tournament_file, 1, in_order(1, 2, 3, 4))
    with accepting():
        roster.substitute(tournament_file, 1, Entry("Substitute"), 2, who=WHO)
    number = next(entry.number for entry in roster.entries(tournament_file) if entry.name == "Substitute")
    totals(tournament_file, 2, in_order(number, 2, 3, 4))
    assert ranked(tournament_file, "teams") == [(1, "A", 14), (2, "B", 6)]


def test_players_rank_as_pairs(tmp_path):
    tournament_file = day(tmp_path, *(Entry(f"Player {n}", pair=f"P{n % 2}") for n in range(4)))
    assert ranked(tournament_file, "pairs") == [(1, "P0", 6), (2, "P1", 4)]


def test_the_disqualified_are_last_with_no_place_and_their_opponents_keep_their_results(teams):
    change_entry(teams, 1, disqualified=True)
    players = ranked(teams)
    assert players[:3] == [(1, "Player 5", 4), (2, "Player 2", 3), (2, "Player 6", 3)]
    assert players[-1] == (None, "Player 1", 4)
    assert ranked(teams, "teams") == [(1, "Few", 7), (2, "Many", 7)]


def test_a_rosters_column_makes_rankings_only_when_it_is_chosen(tmp_path):
    cells = [("nie", "senior"), ("X", "Junior"), ("-", "Senior"), ("tak", "junior")]
    entries = [Entry(f"P{n}", columns={"women": a, "age": b, "phone": str(n)}) for n, (a, b) in enumerate(cells, 1)]
    tournament_file = day(tmp_path, *entries)
    assert list(standings.results(tournament_file).rankings) == ["players"]
    choose(tournament_file, columns=("WOMEN", "age"))
    _, *categories = standings.results(tournament_file).rankings.values()
    assert {one.category: [(line.place, line.name) for line in one.lines] for one in categories} == {
        "Women": [(1, "P2"), (2, "P4")],
        "Age: Junior": [(1, "P2"), (2, "P4")],
        "Age: senior": [(1, "P1"), (2, "P3")],
    }


def test_a_bye_is_worth_the_pairs_own_average(tmp_path):
    tournament_file = troefcall(tmp_path, 3, rounds=2)
    assert [seats(tournament_file, round) for round in (1, 2)] == [[(1, 2)], [(1, 3)]]
    totals(tournament_file, 1, {1: 6, 2: 2})
    assert ranked(tournament_file) == [(1, "Pair 1", 6), (2, "Pair 2", 2), (3, "Pair 3", 0)]
    totals(tournament_file, 2, {1: 4, 3: 7})
    assert ranked(tournament_file) == [(1, "Pair 3", 14), (2, "Pair 1", 10), (3, "Pair 2", 4)]


@pytest.mark.parametrize("how", ["withdrawn", "no sheets", "self-seated", "left out of a list"])
def test_a_pair_that_wins_one_set_and_goes_home_does_not_beat_one_that_wins_all(tmp_path, how):
    tournament_file = troefcall(tmp_path, 5, "none", rounds=3)
    rounds = {1: [(1, 2), (3, 4)], 2: [(3, 2), (4, 5)], 3: [(3, 5), (2, 4)]}
    if how == "no sheets":
        rounds |= {2: [(3, 2), (1, 5)], 3: [(3, 5), (1, 4)]}
    with accepting():
        if how in ("left out of a list", "no sheets"):
            listed = [f"{n};{at};{a};{b}" for n, tables in rounds.items() for at, (a, b) in enumerate(tables, 1)]
            import_seating(tournament_file, "\n".join(["round;table;pair 1;pair 2", *listed]).encode(), who=WHO)
        if how == "withdrawn":
            roster.withdraw(tournament_file, 1, 2, who=WHO)
    totals(tournament_file, 1, {1: 20, 2: 0}, {3: 8, 4: 0})
    for round in (2, 3):
        totals(tournament_file, round, *({a: 8, b: 0} for a, b in rounds[round] if a != 1))
    assert ranked(tournament_file)[:2] == [(1, "Pair 3", 24), (2, "Pair 1", 20)]


def test_whoever_has_no_result_stands_under_those_who_lost(tmp_path):
    tournament_file = tournament(tmp_path, "zero-sum", list(map(Entry, "ABCDEFGH")), "none")
    totals(tournament_file, 1, in_order(5, 6, 7, 8))
    assert ranked(tournament_file)[2:6] == [(3, "G", -10), (4, "H", -15), (5, "A", 0), (5, "B", 0)]


def test_before_any_result_nobody_has_a_place_in_any_ranking(tmp_path):
    entries = [replace(Entry(name, name, name), pair="P") for name in "ABCD"]
    rankings = standings.results(kop(tmp_path, entries)).rankings
    assert list(rankings) == ["players", "pairs", "teams"]
    assert {line.place for ranking in rankings.values() for line in ranking.lines} == {None}


def test_those_marked_no_get_no_ranking_beside_an_odd_cell():
    cells = ["tak", "nie", "tak?", "nie"]
    entries = [Entry("Anybody", number=number, columns={"Senior": cell}) for number, cell in enumerate(cells, 1)]
    assert categories(entries, "Senior") == {"Senior: tak": {1}, "Senior: tak?": {3}}
