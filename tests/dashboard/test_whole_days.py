"""Two tournaments from the entry list to the published site, on our own sheets, filled in and photographed."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from pipeline.game import load_rules
from pipeline.sheet import Kind, Row
from pipeline.verdict.record import Ask
from tests.dashboard.days import Paper, miswritten, on_screen, open_tournament, play_day, publish, published
from training.rounds import play

pytestmark = pytest.mark.long


def ranked(scores):
    return {name: (1 + sum(other > score for other in scores.values()), *score) for name, score in scores.items()}


def kop_result(hands):
    """Big points, small points and wins, straight from the rulebook. Column 1 scores; column 4 drew the lowest card."""
    totals = [sum(column) for column in zip(*hands, strict=True)]
    tie = totals.count(totals[0]) > 1
    small = [totals[0] + tie, totals[1], totals[2], totals[3] - tie]
    only_plus = sum(total > 0 for total in totals) == 1
    for points in small:
        above, level = sum(other > points for other in small), small.count(points)
        won = above == 0 and level == 1
        yield sum([4, 3, 2, 1][above : above + level]) / level + (won and only_plus), points, int(won)


def test_a_kop_tournament_of_forty(organiser):
    rng, rules = Random(1), load_rules("kop-a3d")
    names = {number: f"Przykładowy Gracz {number}" for number in range(1, 41)}
    scores = dict.fromkeys(names.values(), (0, 0, 0))

    def write(table):
        players = rng.sample([player.number for player in table.players], 4)
        rows = list(play(rules, rng, notation="a3d", extras=False).sheet.rows)
        running = [row.written for row in rows[40:45]]
        last = [[now - before for before, now in zip(*pair, strict=True)] for pair in pairwise(running)]
        for player, result in zip(players, kop_result([row.written for row in rows[:40]] + last), strict=True):
            scores[names[player]] = tuple(map(sum, zip(scores[names[player]], result, strict=True)))
        if table.table in (3, 9):
            # Under a strike-out a minus can pass for a plus, and a slip that no sum carries then goes unseen.
            clear = [(at, column) for at in range(40) for column in range(4) if column not in rows[at].struck]
            rows = miswritten(rows, *rng.choice(clear), lambda points: -points)
        if table.table == 6:
            rows = miswritten(rows, 45, rng.randrange(4), lambda points: points + 10)
        return Paper(table.round, table.table, players, rows, table.table in (3, 6, 9))

    open_tournament(
        organiser,
        "Puchar",
        "Kop Sportowy",
        "Hands in a round",
        [(name, f"Klub {number % 5}") for number, name in names.items()],
    )
    done = play_day(organiser, "Round", write, scorer=0, lowest=3)
    assert done[Ask.SLIP] >= 12

    organiser.step("Standings")
    organiser.sees("Every sheet is in and settled")
    assert on_screen(organiser.page, "Place", "Big points", "Small points", "Wins") == ranked(scores)
    winner = max(scores, key=scores.get)
    organiser.page.get_by_role("button", name=winner, exact=True).click()
    expect(organiser.page.locator(".chart rect")).to_have_count(4)
    site, lines = publish(organiser)
    expect(site.get_by_role("link", name=winner, exact=True).first).to_be_visible()
    assert published(lines, "Player", "Place", "Big points", "Small points", "Wins") == ranked(scores)


def test_a_troefcall_club_match(organiser):
    rng = Random(2)
    clubs = {number: "Thuis" if number <= 4 else "Uit" for number in range(1, 9)}
    scored, conceded, fifteens = Counter(), Counter(), Counter()

    def write(table):
        players = rng.sample([player.number for player in table.players], 2)
        games = [tuple(rng.sample([rng.choice([2, 2, 2, 5, 15]), None], 2)) for _ in range(4)]
        totals = tuple(sum(points or 0 for points in column) for column in zip(*games, strict=True))
        for column, player in enumerate(players):
            scored[player] += totals[column]
            conceded[player] += totals[1 - column]
            fifteens[f"Koppel {player}"] += sum(game[column] == 15 for game in games)
        rows = [*(Row(Kind.HAND, game, at + 1) for at, game in enumerate(games)), Row(Kind.TOTAL, totals)]
        if table.table == 4:
            rows = miswritten(rows, 4, 0, lambda points: points + 1)
        return Paper(table.round, table.table, players, rows, table.table == 4)

    open_tournament(
        organiser,
        "Clubavond",
        "Troefcall",
        "Match points",
        [(f"Koppel {number}", club) for number, club in clubs.items()],
    )
    play_day(organiser, "Set", write)

    page = organiser.page
    expected = ranked({f"Koppel {pair}": (scored[pair], scored[pair] - conceded[pair]) for pair in clubs})
    organiser.step("Standings")
    organiser.sees("Every sheet is in and settled")
    assert on_screen(page, "Place", "Points", "Balance") == expected
    organiser.click("Club match")
    expect(page.locator(".ranking tbody tr")).to_have_count(2)
    sums = {club: (sum(scored[pair] for pair in clubs if clubs[pair] == club),) for club in ("Thuis", "Uit")}
    assert on_screen(page, "Points") == sums
    organiser.click("Baunies")
    expect(page.locator(".ranking thead")).to_contain_text("Baunies")
    assert on_screen(page, "Baunies") == {name: (count,) for name, count in fifteens.items() if count}
    assert published(publish(organiser)[1], "Pair", "Place", "Points", "Balance") == expected
