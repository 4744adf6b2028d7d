import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.ranking.competition import CompetitionKind, Deduction, Member, Walkover
from pipeline.text.competitions import warnings
from pipeline.tournament.model import Entry
from pipeline.usecases import competitions, league, members, roster, tournaments
from pipeline.usecases.open_competition import open_competition
from pipeline.usecases.trial import accepting
from tests.ranking.events import change_entry, club_match, day, lines, totals
from tests.tournament.club import WHO, kop, troefcall


def saved(folder, *files, form=CompetitionKind.SEASON, **settings):
    path = competitions.new_path(folder, "Winter")
    competitions.create(path, "Winter", form, "en", files)
    competitions.configure(path, **settings)
    return path


def season(path):
    return open_competition(path).season


def table(path, key="players"):
    return lines(season(path).rankings[key].ranking)


def winners(folder, *entries):
    """A season in which each of these wins a tournament against the same three."""
    return saved(folder, *(day(folder, entry, "Xenia Two", "Yves Three", "Zofia Four") for entry in entries))


def points_of_winners(path):
    return sorted(points for _, name, points in table(path) if name.split()[-1] not in ("Two", "Three", "Four"))


def asked(path):
    return [sorted(one.member.name for one in pair) for pair in season(path).questions]


def test_the_best_n_count_and_a_place_takes_the_least_number(tmp_path):
    days = [day(tmp_path, *names) for names in ("ABCD", "bACD", "CDEA")]
    assert table(saved(tmp_path, *days))[:3] == [(1, "A", 8), (2, "C", 8), (3, "b", 7)]
    path = saved(tmp_path, *days, best=2, least=2)
    assert table(path) == [(1, "A", 7), (1, "b", 7), (3, "C", 6), (4, "D", 4), (None, "E", 2)]
    ranked = season(path).rankings["players"]
    first = ranked.ranking.lines[0]
    assert ({at: one.scores["big"] for at, one in ranked.results_of(first).items()}, first.dropped) == (
        {0: 4, 1: 3, 2: 1},
        (2,),
    )


@pytest.mark.parametrize(
    ("first", "second", "points", "questions"),
    [
        (Entry("Jan Kowalski", id="7"), Entry("J. Nowak", "Other", id="007"), [8], 0),
        (Entry("Jan Kowalski", "Club", id="7"), Entry("Jan Kowalski", "Club", id="8"), [4, 4], 0),
        (Entry("Jan Kowalski", "Club", id="7"), Entry("Jan Kowalski", "Club"), [8], 0),
        (Entry("Jan Kowalski", "Club"), Entry("KOWALSKI, Jan", "club"), [8], 0),
        (Entry("Jan Kowalski", "Club"), Entry("Jan Kowalski", "Other"), [4, 4], 1),
        (Entry("Jan Kowalski", "Club"), Entry("Jan Kowalski"), [4, 4], 1),
        (Entry("Jan Kowalski", "Club"), Entry("J. Kowalski", "Club"), [4, 4], 1),
        (Entry("Jan Kowalski", "Club"), Entry("Jan Kowalsky", "Club"), [4, 4], 1),
        (Entry("Zenon Kot"), Entry("Zenek Kot"), [4, 4], 1),
        (Entry("Anna Kot"), Entry("Anna Kot-Nowak"), [4, 4], 1),
        (Entry("Jan Kowalski", "Club"), Entry("Piotr Kowalski", "Club"), [4, 4], 0),
    ],
)
def test_who_is_one_person_and_who_is_asked_about(tmp_path, first, second, points, questions):
    path = winners(tmp_path, first, second)
    assert (points_of_winners(path), len(asked(path))) == (points, questions)


def test_an_answer_holds_for_later_tournaments_and_can_be_taken_back(tmp_path, refused):
    path = winners(tmp_path, "Jan Kowalski", "J. Kowalski")
    labels = [one.label for one in season(path).questions[0]]
    members.answer(path, *labels, same=True, asked=True)
    with refused("competition.changed-meanwhile"):
        members.answer(path, *labels, same=False, asked=True)
    competitions.add_tournaments(path, [day(tmp_path, Entry("J. Kowalski", id="5"), "A Two", "B Three", "C Four")])
    assert (points_of_winners(path), asked(path)) == ([12], [])
    members.take_back(path, *members.answers_given(season(path))[0].labels)
    members.answer(path, *labels, same=False, asked=True)
    assert (points_of_winners(path), asked(path)) == ([4, 8], [])
    with refused("competition.changed-meanwhile"):
        members.answer(path, *labels, same=True, asked=True)


def test_two_who_met_are_never_added_up(tmp_path, refused):
    path = saved(
        tmp_path,
        day(tmp_path, "Jan Kot", "Jan Kot", "B Three", "C Four"),
        day(tmp_path, "Jan Kot", "A Two", "B Three", "C Four"),
    )
    assert (points_of_winners(path), len(asked(path))) == ([3, 4, 4], 2)
    first, second = ([one.label for one in pair] for pair in season(path).questions)
    members.answer(path, *first, same=True)
    assert asked(path) == []
    with refused("competition.they-met"):
        members.answer(path, *second, same=True)


def test_two_who_were_joined_part_again_when_they_meet(tmp_path):
    path = winners(tmp_path, "Jan Kot", "J. Kot")
    members.answer(path, *(one.label for one in season(path).questions[0]), same=True)
    competitions.add_tournaments(path, [day(tmp_path, "Jan Kot", "J. Kot", "B Three", "C Four")])
    assert points_of_winners(path) == [7, 8]


def test_a_namesake_of_the_same_club_can_be_told_apart(tmp_path):
    path = winners(tmp_path, *["Jan Kot"] * 3)
    (jan,) = [one for one in season(path).members if one.member.name == "Jan Kot"]
    members.detach(path, jan.appearances[1].own_label)
    assert (points_of_winners(path), asked(path)) == ([4, 8], [])
    members.take_back(path, *members.answers_given(season(path))[0].labels)
    assert points_of_winners(path) == [12]


def test_a_disqualification_costs_that_tournament_only(tmp_path):
    days = [day(tmp_path, *"ABCD"), day(tmp_path, *"AECD")]
    path = saved(tmp_path, *days)
    for number in (1, 2):
        change_entry(days[1], number, disqualified=True)
    assert table(path) == [(1, "A", 4), (2, "C", 4), (3, "B", 3), (4, "D", 2), (None, "E", 0)]


def test_teams_rank_over_a_season_and_their_spellings_are_asked_about(tmp_path):
    def with_teams(*teams):
        return day(tmp_path, *(Entry(f"Player {n}", team=teams[n // 2]) for n in range(4)))

    path = saved(tmp_path, with_teams("Orly", "Team 1"), with_teams("Team 2", "Orły I"), with_teams("ORŁY", "Team 1"))
    assert table(path, "teams") == [(1, "ORŁY", 14), (2, "Team 2", 7), (3, "Team 1", 6), (4, "Orły I", 3)]
    assert asked(path) == [["ORŁY", "Orły I"]]


def test_it_follows_a_tournament_that_is_changed_renamed_and_gone(tmp_path):
    tournament_file = kop(tmp_path, list(map(Entry, "ABCD")), "none", rounds=1)
    path = saved(tmp_path, tournament_file)
    assert (season(path).provisional, season(path).rankings) == (True, {})
    tournament_file = tournament_file.rename(tmp_path / "renamed.sqlite")
    totals(tournament_file, 1, {4: 20, 3: 5, 2: -10, 1: -15})
    assert (table(path)[0], list(open_competition(path).files.values())) == ((1, "D", 4), [tournament_file])
    tournament_file.write_bytes(b"damaged")
    assert (table(path)[0], open_competition(path).files) == ((1, "D", 4), {})
    day(tmp_path, *"ABCD").replace(tournament_file)  # another tournament under its name
    assert (table(path)[0], open_competition(path).files) == ((1, "D", 4), {})


def test_a_copy_counts_once_and_another_game_is_refused(tmp_path, refused):
    tournament_file = day(tmp_path, *"ABCD")
    path = saved(tmp_path, tournament_file, tmp_path / shutil.copy(tournament_file, tmp_path / "copy.sqlite"))
    with refused("tournament.one-game"):
        competitions.add_tournaments(path, [troefcall(tmp_path)])
    assert table(path)[0] == (1, "A", 4)


def test_two_people_at_once_lose_nothing(tmp_path, refused):
    path = saved(tmp_path)
    version = season(path).competition.version
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: members.add(path, [Member(f"Member {n}")]), range(12)))
    competitions.configure(path, version, best=3)
    with refused("competition.changed-meanwhile"):
        competitions.configure(path, version, best=None, least=2)
    assert (len(season(path).members), season(path).competition.best) == (12, 3)


def test_a_file_that_is_none_or_of_a_later_release_is_refused(tmp_path, refused):
    path = saved(tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with refused("store.newer"):
        open_competition(path)
    for content in (b"text " * 100, b"", day(tmp_path, *"ABCD").read_bytes()):
        path.write_bytes(content)
        with refused("competition.not-a-competition"):
            open_competition(path)


def test_a_new_tournament_takes_its_players_and_rules_from_the_season(tmp_path):
    first = day(tmp_path, Entry("A", "Club", "Team", id="1"), *"BCD", settings={"hands": 20})
    path = saved(tmp_path, first)
    members.add(path, [Member("Newcomer", "Other")])
    labels = [one.label for one in members.by_name(season(path)) if one.member.name != "B"]
    second = members.new_tournament(path, labels, "Second", "2027-02-01", who=WHO)
    with accepting():
        members.enter_in(path, [one.label for one in season(path).members], second, who=WHO)
    entered = [(one.name, one.club, one.team, one.id) for one in roster.entries(second) if not one.stand_in]
    assert entered == [
        ("A", "Club", "Team", "1"),
        *((name, "", "", "") for name in "CD"),
        ("Newcomer", "Other", "", ""),
        ("B", "", "", ""),
    ]
    assert tournaments.overview(second).tournament.settings["hands"] == 20
    assert (len(season(path).tournaments), len(season(path).members)) == (2, 5)


@pytest.fixture
def matches(tmp_path):
    return [
        club_match(tmp_path, "North", "South", (4, 4)),
        club_match(tmp_path, "SOUTH", "East", (9, 2)),
        club_match(tmp_path, "North", "East", (6, 2)),
        club_match(tmp_path, "East", "North", (20, 0), rounds=2),  # unfinished
    ]


def league_table(path):
    return [
        (one.name.title(), *one.scores.values(), one.played) for one in season(path).rankings["league"].ranking.lines
    ]


def test_a_league_counts_finished_matches_only(tmp_path, matches, refused):
    path = saved(tmp_path, *matches, form=CompetitionKind.LEAGUE)
    assert league_table(path) == [
        ("South", 3, 7, 1, 1, 0, 2),
        ("North", 3, 4, 1, 1, 0, 2),
        ("East", 0, -11, 0, 0, 2, 2),
    ]
    assert table(path)[-1] == (3, "East pair", 4)
    totals(matches[3], 2, {1: 2, 2: 6})
    competitions.configure(path, match_points=(3, 1, 0))
    assert league_table(path)[2] == ("East", 3, 5, 1, 0, 2, 3)
    with refused("tournament.no-match"):
        competitions.add_tournaments(path, [troefcall(tmp_path)])
    with refused("competition.match-points-order"):
        competitions.configure(path, match_points=(0, 1, 2))


def test_walkovers_and_deductions(tmp_path, matches, refused):
    path = saved(tmp_path, *matches, form=CompetitionKind.LEAGUE)
    members.add(path, [Member("A pair", "West")])
    overturned = season(path).tournaments[1].key
    league.give_walkover(path, Walkover("west", "north", "Did not come"))
    league.give_walkover(path, Walkover("East", "South", "A pair was not entitled to play", overturned))
    league.deduct(path, Deduction("North", 1.5, "Late result"))
    assert league_table(path) == [
        ("West", 2, 0, 1, 0, 0, 1),
        ("East", 2, -4, 1, 0, 1, 2),
        ("North", 1.5, 4, 1, 1, 1, 3),
        ("South", 1, 0, 0, 1, 1, 2),
    ]
    for key, walkover in {
        "needs-reason": Walkover("East", "North", " "),
        "no-such-club": Walkover("Eats", "North", "Typo"),
        "two-clubs": Walkover("East", "east", "Same"),
        "not-their-match": Walkover("East", "North", "Wrong match", overturned),
        "already-recorded": Walkover("West", "North", "Did not come"),
    }.items():
        with refused(f"competition.{key}"):
            league.give_walkover(path, walkover)
    deduction = season(path).competition.deductions[0]
    league.withdraw(path, deduction)
    with refused("competition.changed-meanwhile"):
        league.withdraw(path, deduction)
    assert league_table(path)[0] == ("North", 3, 4, 1, 1, 1, 3)


def test_a_file_of_format_1_opens_without_its_tournaments(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format-1.competition"), tmp_path))
    assert league_table(path) == [("South", 2, -7, 1, 0, 1, 2), ("North", 1, 7, 1, 0, 1, 2)]
    assert table(path)[0] == (1, "North pair", 9)


@pytest.mark.parametrize("placeholder", ["-", "brak", "n.v.t.", "Gast", "?"])
def test_a_placeholder_is_no_id(tmp_path, placeholder):
    path = winners(tmp_path, Entry("Jan Kot", id=placeholder), Entry("Ewa Lis", id=placeholder))
    assert points_of_winners(path) == [4, 4]


def test_a_pairs_ids_may_come_in_either_order(tmp_path):
    path = winners(tmp_path, Entry("Kot & Lis", id="7 & 8"), Entry("E. Lis & J. Kot", id="08 & 07"))
    assert points_of_winners(path) == [8]


@pytest.mark.parametrize(("name", "warned"), [("Ewa Lis", True), ("Jan Kot-Nowak", False)])
def test_one_id_under_unlike_names_is_one_person_but_not_in_silence(tmp_path, name, warned):
    path = winners(tmp_path, Entry("Jan Kot", id="1"), Entry(name, id="1"))
    assert points_of_winners(path) == [8]
    assert any("Jan Kot" in warning for warning in warnings(season(path), "en")) == warned


def test_namesakes_in_one_members_list_stay_two_however_often_it_is_added(tmp_path):
    path = saved(tmp_path)
    for _ in range(2):
        members.add(path, [Member("Jan Kot", "Buk"), Member("Jan Kot", "Buk")])
    assert len(season(path).members) == 2


def test_a_league_names_each_match_that_it_leaves_out_unless_a_walkover_replaces_it(tmp_path):
    unfinished, spoiled = (club_match(tmp_path, "North", "South", (9, 2), rounds=rounds) for rounds in (2, 1))
    path = saved(tmp_path, unfinished, spoiled, form=CompetitionKind.LEAGUE)
    league.give_walkover(path, Walkover("South", "North", "Left", tournaments.overview(unfinished).tournament.key))
    assert warnings(season(path), "en") == []
    change_entry(spoiled, 2, club="North")
    assert warnings(season(path), "en")[0] == "Test: Does not count, as its pairs are no longer of just two clubs."
