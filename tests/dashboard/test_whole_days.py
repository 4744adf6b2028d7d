"""Two tournaments from the entry list to the published site, on our own sheets, filled in and photographed."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from pipeline.rules import load_rules
from pipeline.sheet import Kind, Row, Sheet
from pipeline.tournament.model import Ask
from pipeline.usecases import seating, sheets
from tests.dashboard.organiser import same_values
from tests.dashboard.tournaments import put_rows, with_row
from training.own_sheets import fill_and_photograph
from training.rounds import play

pytestmark = pytest.mark.long


@dataclass
class Paper:
    round: int
    table: int
    players: list  # start numbers, by column
    rows: list
    slipped: bool


def open_tournament(organiser, name, game, setting, entries):
    organiser.page.goto(organiser.server.url)
    organiser.click("New tournament")
    organiser.page.get_by_label("Name of the tournament").fill(name)
    organiser.select("Game", game)
    organiser.sees(setting)
    organiser.page.get_by_label("Number of rounds").fill("4")
    organiser.page.keyboard.press("Enter")
    organiser.click("Create the tournament")
    organiser.sees("Nobody is entered yet")
    organiser.give("list.csv", "name;club\n" + "".join(f"{name};{club}\n" for name, club in entries))
    organiser.click("Next: seat and print")
    organiser.click("Seat the players")
    organiser.sees("The seating is saved")


def printed(organiser, word, round):
    organiser.step("Seat and print")
    organiser.page.get_by_role("radio", name=f"{word} {round}").click()
    link = organiser.page.locator(f'a[href*="sheets.pdf"][href$="round={round}"]')
    return organiser.page.request.get(organiser.server.url + link.get_attribute("href")).body()


def photograph(pdf, paper, **ticks):
    seed = 100 * paper.round + paper.table
    sheet = Sheet(tuple(paper.rows))
    return fill_and_photograph(pdf, paper.table - 1, sheet, start_numbers=paper.players, seed=seed, **ticks)


def blurred(photo):
    out = io.BytesIO()
    Image.open(io.BytesIO(photo)).filter(ImageFilter.GaussianBlur(40)).save(out, "JPEG")
    return out.getvalue()


def miswritten(rows, at, column, change):
    written = [change(value) if index == column else value for index, value in enumerate(rows[at].written)]
    return with_row(at, rows, written=tuple(written))


def settle(organiser, papers, done):
    """Answers every question from the papers, as an organiser who has them in his hand. `done` counts the answers."""
    organiser.step("Review")
    while asked := organiser.asked():
        question, view = asked
        paper, card = papers.get(view.record.source), organiser.question
        if paper and not same_lines(view.record.paper.rows, paper.rows):
            put_rows(organiser.event, view, paper.rows)  # typing a whole sheet has a test of its own
            done["retyped"] += 1
            organiser.page.reload()
            continue
        done[question.ask] += 1
        misread = (
            [
                at
                for at, row in enumerate(paper.rows)
                if not same_values(row.written, view.record.paper.rows[at].written)
            ]
            if paper
            else []
        )
        if question.ask is Ask.UNREADABLE:
            organiser.answer("1")
        elif question.ask is Ask.DOUBT and question.row not in misread:
            organiser.answer("Enter")
            done["one key"] += 1
        elif question.ask is Ask.DOUBT:
            with organiser.moving_on():
                organiser.type_row(card.locator("[name=cell]"), paper.rows[question.row].written)
        elif misread and question.ask is Ask.SLIP:
            organiser.page.keyboard.press("o")
            for at in misread:
                organiser.correct(at, paper.rows[at].written)
            organiser.step("Review")
        elif question.ask is Ask.WHOSE:
            with organiser.moving_on():
                name_players(organiser, paper)
        elif question.ask is Ask.TIE:
            for field, column in (("scorer", "0"), ("lowest", "3")):
                card.locator(f"[name={field}]").select_option(column)
            organiser.answer("Enter")
        else:  # the likeliest ruling, a baunie, or the later of two photos
            assert paper.slipped or question.ask is not Ask.SLIP
            organiser.answer("1")


def same_lines(read, written):
    return [row.kind for row in read] == [row.kind for row in written]


def name_players(organiser, paper):
    for field in ("round", "table"):
        organiser.question.locator(f"[name={field}]").fill(str(getattr(paper, field)))
        organiser.page.keyboard.press("Tab")
        expect(organiser.page.locator("[aria-busy=true]")).to_have_count(0)
    for select, player in zip(organiser.question.locator("[name=player]").all(), paper.players, strict=True):
        select.select_option(str(player))
    organiser.click("These are the players")


def doubt_a_sure_row(event):
    """However good the reader gets, one row is asked about."""
    view = sheets.view(event, next(sheet.id for sheet in sheets.listed(event) if sheet.state != "unreadable"))
    put_rows(event, view, with_row(0, view.record.paper.rows, doubtful=(0,)))


def play_day(organiser, word, write, **ticks):
    """Four rounds; the first has a file sent twice, a second photo of a table, and one that is too blurred."""
    done = Counter()
    for round in range(1, 5):
        pdf = printed(organiser, word, round)
        tables = seating.listed(organiser.event, round).tables
        papers = {f"{round}-{table.table}.jpg": write(table) for table in tables}
        photos = {name: photograph(pdf, paper, **ticks) for name, paper in papers.items()}
        if round == 1:
            papers["again.jpg"] = papers["1-2.jpg"]
            photos["again.jpg"] = photograph(pdf, replace(papers["1-2.jpg"], round=9), **ticks)
            photos |= {"copy.jpg": photos["1-1.jpg"], "shaken.jpg": blurred(photos["1-3.jpg"])}
        organiser.click("Next: collect the sheets")
        organiser.upload(photos)
        if round == 1:
            organiser.sees("copy.jpg: This file was already in")
            expect(organiser.page.locator(".sheets tr", has_text="shaken.jpg")).to_contain_text("unreadable")
            doubt_a_sure_row(organiser.event)
            organiser.step("Publish")
            expect(organiser.page.get_by_role("button", name="Publish the final results")).to_be_disabled()
        settle(organiser, papers, done)
    assert min(done[Ask.SLIP], done[Ask.UNREADABLE], done["one key"]) > 0
    assert done["retyped"] <= len(tables)
    return done


def on_screen(page, *columns):
    heads = page.locator(".ranking thead th").all_inner_texts()
    lines = [line.replace("−", "-").split("\t") for line in page.locator(".ranking tbody tr").all_inner_texts()]
    return {line[1]: tuple(float(line[heads.index(column)]) for column in columns) for line in lines}


def publish(organiser):
    """The site's first page, and the lines of its CSV file."""
    organiser.step("Publish")
    organiser.click("Publish the final results")
    organiser.sees("Revision 1")
    with organiser.page.context.expect_page() as opened:
        organiser.page.get_by_role("link", name="Open the website").click()
    site = opened.value
    site.wait_for_load_state()
    text = site.request.get(site.url.replace("index.html", "results.csv")).body().decode("utf-8-sig")
    return site, list(csv.reader(io.StringIO(text)))


def published(lines, *columns):
    heads, *lines = lines
    return {line[heads.index("Name")]: tuple(float(line[heads.index(column)]) for column in columns) for line in lines}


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
            rows = miswritten(rows, rng.randrange(40), rng.randrange(4), lambda points: -points)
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
    organiser.click(winner := max(scores, key=scores.get))
    expect(organiser.page.locator(".chart rect")).to_have_count(4)
    site, lines = publish(organiser)
    expect(site.get_by_role("link", name=winner, exact=True).first).to_be_visible()
    assert published(lines, "Place", "Big points", "Small points", "Wins") == ranked(scores)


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
    assert on_screen(page, "Place", "Points", "Difference") == expected
    page.get_by_role("radio", name="Club match").click()
    expect(page.locator(".ranking tbody tr")).to_have_count(2)
    sums = {club: (sum(scored[pair] for pair in clubs if clubs[pair] == club),) for club in ("Thuis", "Uit")}
    assert on_screen(page, "Points") == sums
    page.get_by_role("radio", name="Baunies").click()
    expect(page.locator(".ranking thead")).to_contain_text("Baunies")
    assert on_screen(page, "Baunies") == {name: (count,) for name, count in fifteens.items() if count}
    assert published(publish(organiser)[1], "Place", "Points", "Difference") == expected
