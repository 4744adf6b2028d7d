from collections import defaultdict
from random import Random

import pytest

from pipeline.game import load_rules
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, demo, publishing, roster, seating, sheets, standings, tournaments
from pipeline.usecases.totals import enter_totals
from pipeline.verdict.record import Meeting, Placing
from tests.tournament.club import WHO, asks, card, kop, kop_rows, points, send, set_rows, troefcall
from training.rounds import play


def totals(tournament_file, round, *tables):
    enter_totals(tournament_file, round, dict(enumerate(tables, 1)), who=WHO)


def places(lines):
    return [(line.place, line.name) for line in lines]


def by_the_rulebook(totals):
    """Written apart from the product: the first column kept the score, and the last drew the lowest card."""
    small = list(totals)
    if small.count(small[0]) > 1:
        small[0] += 1
        small[3] -= 1
    order = sorted(small, reverse=True)
    for own, before in zip(small, totals, strict=True):
        shared = [4 - at for at, other in enumerate(order) if other == own]
        only_plus = before > 0 and sum(total > 0 for total in totals) == 1
        yield sum(shared) / len(shared) + only_plus, own, shared == [4]


def test_a_whole_tournament_equals_standings_computed_apart(tmp_path):
    tournament_file, chance, rules = kop(tmp_path, 18), Random(3), load_rules("kop-a3d")
    expected = defaultdict(lambda: (0, 0, 0))
    for table in seating.listed(tournament_file).tables:
        players = chance.sample([entry.number for entry in table.players], 4)
        played = play(rules, chance)
        meeting = Meeting(table.round, table.table, tuple(players))
        corrections.type_in(tournament_file, played.sheet.rows, Placing((meeting,), scorer=0, lowest=3), who=WHO)
        for player, result in zip(players, by_the_rulebook(played.totals), strict=True):
            expected[player] = tuple(map(sum, zip(expected[player], result, strict=True)))
    results = standings.results(tournament_file)
    ranked = {player: expected[player] for player in range(1, 19)}
    assert results.final
    assert {line.number: tuple(line.scores.values()) for line in results.players} == ranked
    assert [line.place for line in results.players] == [
        1 + sum(other > ranked[line.number] for other in ranked.values()) for line in results.players
    ]
    assert [line.place for line in results.players] == sorted(line.place for line in results.players)


def test_big_points_then_small_then_wins_then_a_shared_place(tmp_path):
    tournament_file = kop(tmp_path, 8, "none", settings={"plus_bonus": "off"})
    totals(tournament_file, 1, {1: 10, 2: 4, 3: -4, 4: -10}, {5: 10, 6: 4, 7: -4, 8: -10})
    totals(tournament_file, 2, {3: 12, 2: 2, 1: -4, 4: -10}, {7: 12, 6: 2, 5: -4, 8: -10})
    assert places(standings.results(tournament_file).players) == [
        (place, f"Player {number}") for place, number in zip((1, 1, 3, 3, 5, 5, 7, 7), "37152648", strict=True)
    ]


def test_before_any_sheet_nobody_is_first_and_all_have_zeros_in_the_languages_order(tmp_path):
    tournament_file = kop(tmp_path, list(map(Entry, ["Żaneta", "Łucja", "Maja", "Luiza"])), language="pl")
    results = standings.results(tournament_file)
    assert [(line.place, line.name, line.scores["big"]) for line in results.players] == [
        (None, name, 0) for name in ("Luiza", "Łucja", "Maja", "Żaneta")
    ]
    assert [(one.round, one.table, one.why) for one in results.missing] == [
        (round, 1, "sheet") for round in (1, 2, 3, 4)
    ]


def test_a_card_shows_only_a_pairs_own_sets(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    send(tournament_file, (1, 2), set_rows((2, 2, 2, 2), (5, -2, -2, -12)), 1, 1)
    (table,) = card(tournament_file, 4)
    assert [line.counted for line in table.lines] == [(5, 0), (0, 2), (0, 2), (0, 12)]


def test_the_koscian_variant_works_by_its_rules_file_alone(tmp_path):
    tournament_file = tmp_path / "koscian.sqlite"
    tournaments.create(tournament_file, "", "Kościan", rules_file=load_rules("kop-koscian").text.encode(), who=WHO)
    roster.enter(tournament_file, list(map(Entry, "ABCD")), who=WHO)
    seating.seat(tournament_file, who=WHO)
    hands = [(30, -10, -10, -10), (3, 3, -3, -3), (2, 2, -2, -2), (1, -1, 1, -1)]
    send(tournament_file, (1, 2, 3, 4), kop_rows(hands, length=32), 5, 1)
    assert [big for big, _ in points(tournament_file).values()] == [5, 3, 1, 0]


@pytest.mark.parametrize("language", ["en", "pl", "nl"])
def test_the_demo_is_half_played_with_slips_to_find(tmp_path, language):
    tournament_file = demo.create(tmp_path, language)
    assert {table.state for table in sheets.board(tournament_file, 1)} == {"verified"}
    assert [table.state for table in sheets.board(tournament_file, 2)] == ["discrepancy", *["reading"] * 3, "missing"]
    assert (asks(tournament_file), sheets.current_round(tournament_file)) == (["slip"], 2)


def test_a_game_without_big_points_ranks_by_its_small_points_as_they_are(tmp_path):
    text = """
        name = "small-only"
        entrant = "player"
        columns = 4
        seating = "rotation"
        ranking = ["small"]
        notations = ["plain"]
        settings = { rounds = 1, hands = 1 }
        hands = [{ rows = [[15, -5, -5, -5]] }]
    """
    tournament_file = kop(tmp_path, 4, rules_file=text.encode())
    send(tournament_file, (2, 1, 3, 4), kop_rows(length=1))
    assert points(tournament_file) == {2: (15,), 1: (-5,), 3: (-5,), 4: (-5,)}
    publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    assert "15:" not in (tmp_path / "site" / "index.html").read_text(encoding="utf-8").partition("<table")[2]
