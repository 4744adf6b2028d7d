"""A tournament day as the organiser goes through it in the browser, with the papers in his hand."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, replace

from PIL import Image, ImageFilter
from playwright.sync_api import expect

from pipeline.sheet import Sheet
from pipeline.usecases import seating, sheets
from pipeline.verdict.record import Ask
from tests.dashboard.organiser import same_values
from tests.dashboard.tournaments import put_rows, with_row
from training.own_sheets import fill_and_photograph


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
    organiser.click("Go ahead")
    organiser.click("Next: seat and print")
    organiser.page.get_by_text("Draw lots").click()  # off, so that every run photographs the same sheets
    organiser.click("Seat the players")
    organiser.sees("The seating is saved")


def printed(organiser, word, round):
    organiser.step("Seat and print")
    organiser.page.get_by_role("radio", name=f"{word} {round}").click()
    link = organiser.page.locator(f'a[href*="sheets.pdf"][href$="round={round}"]').last
    return organiser.page.request.get(organiser.server.url + link.get_attribute("href")).body()


def photograph(pdf, paper, **ticks):
    seed = 100 * paper.round + paper.table
    sheet = Sheet(tuple(paper.rows))
    numbers = () if (paper.round, paper.table) == (2, 1) else paper.players  # one scorer forgets them
    return fill_and_photograph(pdf, paper.table - 1, sheet, start_numbers=numbers, seed=seed, **ticks)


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
            put_rows(organiser.tournament_file, view, paper.rows)  # typing a whole sheet has a test of its own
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


def doubt_a_sure_row(tournament_file):
    """However good the reader gets, one row is asked about."""
    view = sheets.view(
        tournament_file, next(sheet.id for sheet in sheets.listed(tournament_file) if sheet.source == "1-4.jpg")
    )
    put_rows(tournament_file, view, with_row(0, view.record.paper.rows, doubtful=(0,)))


def play_day(organiser, word, write, **ticks):
    """Four rounds; the first has a file sent twice, a second photo of a table, and one that is too blurred."""
    done = Counter()
    for round in range(1, 5):
        pdf = printed(organiser, word, round)
        tables = seating.listed(organiser.tournament_file, round).tables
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
            doubt_a_sure_row(organiser.tournament_file)
            organiser.step("Publish")
            expect(organiser.page.get_by_role("button", name="Publish the final results")).to_be_disabled()
        settle(organiser, papers, done)
    assert min(done[Ask.SLIP], done[Ask.UNREADABLE], done[Ask.WHOSE], done["one key"]) > 0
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


def published(lines, name, *columns):
    heads, *lines = lines
    return {line[heads.index(name)]: tuple(float(line[heads.index(column)]) for column in columns) for line in lines}
