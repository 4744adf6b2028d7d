import csv
import io
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from posixpath import dirname, join, normpath

import pypdfium2
import pytest
from python_calamine import CalamineWorkbook

from pipeline.publish.chart import chart_of
from pipeline.publish.site import site_files
from pipeline.publish.spreadsheets import ranking_csv
from pipeline.sheet import Kind
from pipeline.tournament.model import Entry
from pipeline.tournament.results import Missing, Results, Revision, Standing, TableResult
from pipeline.verdict.record import Act, Ruling
from pipeline.verdict.result import PrizeHand
from pipeline.verdict.result import ResultLine as Line

MARKUP = '=1+1<img src=x>"&{{7*7}}(ż♣ł\\'


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.rows, self.text = set(), [], [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self.rows += [[]] * (tag == "tr")
        self.in_cell = tag in ("td", "th") or (tag == "a" and self.in_cell)

    def handle_data(self, data):
        self.text += data
        if self.rows and self.in_cell and data.strip():
            self.rows[-1] = [*self.rows[-1], data.strip()]


def pdf_text(content):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))


def worksheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


@pytest.fixture
def club_match(kop_results):
    games = [Line(Kind.HAND, 1, (15, None), (15, 0)), Line(Kind.HAND, 2, (None, 5), ruled=True)]
    void = Ruling(Act.VOID, "Verkeerde tafel", row=1, who="Leider", when="2027-03-06T20:15:00")
    return Results(
        replace(kop_results.tournament, language="nl"),
        True,
        {1: Entry("Koppel Een", "Noord", number=1), 2: Entry("Koppel Twee", "Zuid", number=2)},
        (Standing(1, "Koppel Een", 1, "Noord", 23, 23, 2, 2, average=11.5), Standing(2, "Koppel Twee", 2, "Zuid")),
        match=(Standing(1, "Noord", big=23, members=(1,)), Standing(2, "Zuid", members=(2,))),
        baunies=(Standing(1, "Koppel Een", 1, big=1),),
        tables=(
            TableResult(
                1, 0, (1, 2), {}, (15, 0), prize_hands=(PrizeHand(0, 0, True),), lines=tuple(games), rulings=(void,)
            ),
            TableResult(2, 1, (1, 2), {}, (8, 0), forfeit=True),
        ),
    )


@pytest.mark.parametrize("language", ["en", "pl", "nl"])
def test_every_link_stays_inside_the_site_and_every_page_can_be_reached(in_language, language):
    files = dict(site_files(in_language(language)))
    links = {
        normpath(join(dirname(name), link))
        for name in files
        if name.endswith(".html")
        for link in Page(files[name]).links
        if link != "data:," and link[0] != "#"
    }
    assert links == set(files)


def test_a_player_can_trace_his_result_to_the_hands(kop_results):
    files, winner = dict(site_files(kop_results)), kop_results.players[0]
    assert f"players/{winner.number}.html" in Page(files["index.html"]).links
    sheets = [link[3:] for link in Page(files[f"players/{winner.number}.html"]).links if "tables/" in link]
    total = 0
    for sheet in sheets:
        rows = Page(files[sheet]).rows
        column = next(row for row in rows if row[0] == "#").index(winner.name)
        assert {str(hand) for hand in range(1, 45)} <= {row[0] for row in rows}
        total += int(rows[-1][column].replace("−", "-"))
    assert (len(sheets), total) == (4, winner.small)


def test_the_chart_follows_the_hands_and_ends_on_the_result():
    hands = tuple(Line(Kind.HAND, 1, (), (points, -points)) for points in (-10, 30, -1))
    chart = chart_of(
        [(TableResult(1, 1, (1, 2), {}, (20, -20), lines=hands), 0), (TableResult(2, 1, (2, 1), {}, (10, -10)), 1)]
    )
    values = {height: value for value, height in chart.levels}
    assert [values[float(point.split(",")[1])] for point in chart.line.split()] == [0, -10, 20, 20, 10]


def test_what_users_typed_stays_text_everywhere(kop_results):
    ruled = replace(kop_results.tables[0], rulings=(Ruling(Act.OVERRULE, MARKUP, who=MARKUP),))
    files = dict(
        site_files(
            replace(
                kop_results,
                tournament=replace(kop_results.tournament, name=MARKUP, place=MARKUP),
                entries={number: Entry(MARKUP, MARKUP, MARKUP) for number in kop_results.entries},
                players=tuple(replace(standing, name=MARKUP, club=MARKUP) for standing in kop_results.players),
                teams=(Standing(1, MARKUP, members=(1, 2)),),
                tables=(ruled,),
            )
        )
    )
    for page in (Page(content) for name, content in files.items() if name.endswith(".html")):
        assert MARKUP in page.text
        assert "img" not in page.tags
    assert MARKUP in pdf_text(files["results.pdf"])
    assert worksheets(files["results.xlsx"])["Standings"][4][1:3] == [MARKUP, MARKUP]
    workbook = zipfile.ZipFile(io.BytesIO(files["results.xlsx"]))
    assert not any(b"<f>" in workbook.read(part) for part in workbook.namelist())
    assert list(csv.reader(io.StringIO(files["results.csv"].decode("utf-8-sig"))))[1][1:3] == [f"'{MARKUP}"] * 2


@pytest.mark.parametrize(("language", "line"), [("pl", "1;Żaneta;16,5;-153;2;3"), ("en", "1,Żaneta,16.5,-153,2,3")])
def test_a_csv_suits_the_excel_of_its_language(language, line):
    content = ranking_csv([Standing(1, "Żaneta", big=16.5, small=-153, wins=2, played=3)], False, language)
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.decode().split("\r\n")[1] == line


def everywhere(results):
    files = dict(site_files(results))
    return [Page(files["index.html"]).text, pdf_text(files["results.pdf"]), str(worksheets(files["results.xlsx"]))]


def test_provisional_results_say_so_and_what_is_missing(kop_results):
    missing = tuple(Missing(2, table, "sheet") for table in (1, 2, 3, 7))
    for text in everywhere(replace(kop_results, missing=missing)):
        assert "Provisional results, 2027-03-06 17:30" in text
        assert "Round 2, tables 1–3, 7" in text


def test_a_later_revision_is_numbered_and_dated(kop_results):
    revisions = (Revision(1, "2027-03-06T18:00:00"), Revision(2, "2027-03-08T09:15:00"))
    for text in everywhere(replace(kop_results, final=True, revisions=revisions)):
        assert "Final results, revision 2, 2027-03-08 09:15" in text
        assert "Provisional" not in text


def test_a_club_match_shows_its_sides_sets_baunies_and_rulings(club_match):
    files = dict(site_files(club_match))
    assert ["1", "Koppel Een", "11,5", "23", "23", "2", "15:0", "8:0"] in Page(files["index.html"]).rows
    assert list(worksheets(files["results.xlsx"]))[:4] == ["Clubwedstrijd", "Koppels", "Baunies", "Sets"]
    assert ["§ Telt als", "0", "0"] in Page(files["tables/1-p1.html"]).rows
    for text in (Page(files["players/2.html"]).text, pdf_text(files["results.pdf"])):
        assert re.search(r"Verkeerde tafel \(Leider, 2027-03-06 20:15\)", text)


def test_a_tournament_with_no_results_yet_can_be_published(kop_results):
    files = dict(site_files(replace(kop_results, tables=())))
    assert "No sheet has been counted" in Page(files["players/1.html"]).text
