import csv
import io
import zipfile
from dataclasses import replace

import pytest

from pipeline.publish.chart import chart_of
from pipeline.publish.site import site_files
from pipeline.ranking.model import Prizes, Revision
from pipeline.sheet import Kind, Row
from pipeline.tournament.missing import Missing
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, review, roster, sheets, standings, tournaments
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Act, Meeting, Placing, Ruling
from pipeline.verdict.result import Result, ResultLine
from pipeline.wording import LANGUAGES, say
from tests.publish.files import Page, linked, pdf_text, worksheets
from tests.ranking.events import change_entry, day, totals
from tests.tournament.club import WHO, kop, kop_rows, send, set_rows, tournament, troefcall

MARKUP = '=1+1<img src=x>"&{{7*7}}(ż♣ł\\'


def files_of(tournament_file, language=None, **options):
    results = standings.results(tournament_file, hands=True, **options)
    return dict(site_files(in_language(results, language or results.tournament.language)))


def in_language(results, language):
    return replace(results, tournament=replace(results.tournament, language=language))


def everywhere(files):
    return [Page(files["index.html"]).text, pdf_text(files["results.pdf"]), str(worksheets(files["results.xlsx"]))]


def rule(tournament_file, sheet, ruling, who=WHO):
    review.rule(tournament_file, sheet, sheets.view(tournament_file, sheet).version, ruling, who=who)


def number(text):
    return int(text.replace("−", "-"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_stays_inside_the_site_and_every_page_can_be_reached(kop_results, language):
    files = dict(site_files(in_language(kop_results, language)))
    assert linked(files) == set(files)


def test_a_player_can_trace_his_result_to_the_hands(kop_results):
    files, winner = dict(site_files(kop_results)), kop_results.players[0]
    assert f"players/{winner.number}.html" in Page(files["index.html"]).links
    tables = [link[3:] for link in Page(files[f"players/{winner.number}.html"]).links if "tables/" in link]
    total = 0
    for table in tables:
        rows = Page(files[table]).rows
        column = next(row for row in rows if row[0] == "#").index(winner.name)
        assert {str(hand) for hand in range(1, 45)} <= {row[0] for row in rows}
        total += number(rows[-1][column])
    assert (len(tables), total) == (4, winner.scores["small"])


def test_the_chart_follows_the_hands_and_ends_on_the_result():
    hands = tuple(ResultLine(Kind.HAND, 1, (), (points, -points)) for points in (-10, 30, -1))
    first, second = Result(1, 1, (1, 2), {}, (20, -20), lines=hands), Result(2, 1, (2, 1), {}, (10, -10))
    chart = chart_of([(first, 0), (second, 1)])
    values = {height: value for value, height in chart.levels}
    assert [values[float(point.split(",")[1])] for point in chart.line.split()] == [0, -10, 20, 20, 10]


def test_what_users_typed_stays_text_everywhere(tmp_path):
    entries = [Entry(f"{MARKUP}{n}", MARKUP, MARKUP, columns={MARKUP: f"[{'a' * 40}{n}]"}) for n in "abcd"]
    tournament_file = day(tmp_path, *entries, place=MARKUP)
    rule(tournament_file, 1, Ruling(Act.PENALTY, MARKUP, values=(-3, 0, 0, 0)), who=MARKUP)
    files = files_of(tournament_file, prizes=Prizes(clubs=True, columns=(MARKUP,)))
    for page in (Page(content) for name, content in files.items() if name.endswith(".html")):
        assert MARKUP in page.text
        assert "img" not in page.tags
    assert MARKUP in pdf_text(files["results.pdf"])
    assert worksheets(files["results.xlsx"])["Standings"][4][1:3] == [f"{MARKUP}a", MARKUP]
    workbook = zipfile.ZipFile(io.BytesIO(files["results.xlsx"]))
    assert not any(b"<f>" in workbook.read(part) for part in workbook.namelist())
    assert list(csv.reader(io.StringIO(files["results.csv"].decode("utf-8-sig"))))[1][2] == f"'{MARKUP}"


@pytest.mark.parametrize(("language", "line"), [("pl", "2;Żaneta;2,5;-5;0;1;"), ("en", "2,Żaneta,2.5,-5,0,1,")])
def test_a_csv_suits_the_excel_of_its_language(tmp_path, language, line):
    tournament_file = kop(tmp_path, list(map(Entry, ["A", "Żaneta", "B", "C"])), "none", settings={"tie_point": "off"})
    totals(tournament_file, 1, {1: 30, 2: -5, 3: -5, 4: -20})
    content = files_of(tournament_file, language)["results.csv"]
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.decode().split("\r\n")[3].startswith(line)


def test_provisional_results_say_so_and_what_is_missing(kop_results):
    missing = tuple(Missing(2, table, "sheet") for table in (1, 2, 3, 7))
    results = replace(kop_results, missing=missing, final=False, when="2027-03-06T17:30")
    for text in everywhere(dict(site_files(results))):
        assert "Provisional results, 2027-03-06 17:30" in text
        assert "Round 2, tables 1–3, 7" in text


def test_a_later_revision_is_numbered_and_dated(kop_results):
    revisions = (Revision(1, "2027-03-06T18:00:00"), Revision(2, "2027-03-08T09:15:00"))
    for text in everywhere(dict(site_files(replace(kop_results, revisions=revisions)))):
        assert "Final results, revision 2, 2027-03-08 09:15" in text
        assert "Provisional" not in text


def test_a_penalty_inside_a_hand_gets_a_line_so_that_the_rows_add_up(tmp_path):
    tournament_file = kop(tmp_path, 4, rounds=1, settings={"hands": 2})
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows([(17, -5, -7, -5), (4, 1, -4, -4)], length=2))
    rule(tournament_file, sheet, Ruling(Act.PENALTY, row=1, values=(0, -3, 0, 0)))
    page = Page(files_of(tournament_file)["tables/1-1.html"])
    counting = [row[1:] for row in page.rows if row[0] in ("1", "§ Counts as", "§ Penalty") and len(row) == 5]
    assert counting[1:] == [["4", "4", "−4", "−4"], ["0", "−3", "0", "0"]]
    assert [sum(map(number, column)) for column in zip(*counting, strict=True)] == list(map(number, page.rows[-1][1:]))
    assert "(#2): Player 2 -3." in page.text


def test_a_ruling_names_its_players_and_stands_on_its_own_set_alone(tmp_path):
    tournament_file = troefcall(tmp_path, rounds=2)
    sheet = send(tournament_file, (1, 2), set_rows((2, 2, 2, 2), (5, -2, -2, -12)), 1, 1)
    rule(tournament_file, sheet, Ruling(Act.PENALTY, "Too late", values=(0, -2), result=0))
    files = files_of(tournament_file)
    assert [name for name in files if name.startswith("tables/") and b"Too late" in files[name]] == ["tables/1-1.html"]
    assert pdf_text(files["results.pdf"]).count("Pair 2 -2. Too late") == 1


@pytest.mark.parametrize("who", ["Organiser", "Organizator", "scoresheet"])
def test_a_change_of_language_leaves_none_of_the_programs_own_words(tmp_path, who):
    tournament_file = kop(tmp_path, list(map(Entry, "ABC")), rounds=1)
    sheet = send(tournament_file, (1, 2, 3, 4), kop_rows())
    rule(tournament_file, sheet, Ruling(Act.PENALTY, say("tournament.reason-penalty"), values=(-3, 0, 0, 0)), who=who)
    with accepting():
        tournaments.change(tournament_file, tournaments.overview(tournament_file).version, language="nl", who=WHO)
    files = files_of(tournament_file)
    for text in (Page(files["tables/1-1.html"]).text, str(worksheets(files["results.xlsx"]))):
        assert f"{say('tournament.reason-penalty', 'nl')} (Organisator, " in text
        assert "Stand-in" not in text


def test_the_winner_of_a_forfeit_has_won_it(tmp_path):
    tournament_file = troefcall(tmp_path, [Entry("Blijft", "Noord"), Entry("Gaat", "Zuid")], rounds=2, language="nl")
    send(tournament_file, (1, 2), set_rows((5, 2, 2, -2)), 1, 1)
    with accepting():
        roster.withdraw(tournament_file, 2, 2, removed=True, who=WHO)
    files = files_of(tournament_file)
    assert ["1", "Blijft", "17", "15", "2", "9:2", "8:0"] in Page(files["index.html"]).rows
    assert list(worksheets(files["results.xlsx"]))[:3] == ["Clubwedstrijd", "Koppels", "Sets"]
    assert [row[3::2] for row in worksheets(files["results.xlsx"])["Sets"][-2:]] == [
        ["Blijft", "Reglementair gewonnen"],
        ["Gaat", "Reglementair verloren"],
    ]
    assert b"verloren" not in files["players/1.html"] + files["rounds/2.html"]


def test_a_roster_that_numbers_its_pairs_can_be_published(tmp_path):
    tournament_file = troefcall(tmp_path, [Entry(f"A{n} & B{n}", pair=str(n)) for n in range(4)])
    assert list(worksheets(files_of(tournament_file)["results.xlsx"]))[:2] == ["Pairs", "Sets"]


def test_a_disqualification_is_said_everywhere(tmp_path):
    tournament_file = day(tmp_path, *"ABCD")
    change_entry(tournament_file, 1, disqualified=True)
    files = files_of(tournament_file)
    assert all("Disqualified" in text for text in (*everywhere(files), Page(files["players/1.html"]).text))
    assert files["results.csv"].decode().splitlines()[-1].startswith(",A,4,20,1,1,Disqualified")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "hands", "total", "points"),
    [
        ("klaverjas", [(100, 20, 62, None), (0, None, 162, 100)], (120, None, 324, None), ["120", "324"]),
        (
            "zero-sum",
            [(30, -10, -10, -10, None), (None, 5, 5, -4, -6)],
            (30, -5, -5, -14, -6),
            ["30", "−5", "−5", "−14", "−6"],
        ),
    ],
)
def test_any_game_is_published_by_its_own_scores_and_columns(tmp_path, language, game, hands, total, points):
    settings = {"hands": 2} if game == "klaverjas" else {}
    entries = list(map(Entry, "ABCDE"[: len(points)]))
    tournament_file = tournament(tmp_path, game, entries, "rotation", rounds=1, settings=settings, language=language)
    rows = [*(Row(Kind.HAND, hand, at) for at, hand in enumerate(hands, 1)), Row(Kind.TOTAL, total)]
    corrections.type_in(tournament_file, rows, Placing((Meeting(1, 1, tuple(range(1, len(points) + 1))),)), who=WHO)
    files = files_of(tournament_file)
    assert linked(files) == set(files)
    assert Page(files["tables/1-1.html"]).rows[-1][1:] == points
    assert worksheets(files["results.xlsx"]).popitem()[1][3][4] == say("results.score-points", language)
    assert all(say("results.score-big", language) not in text for text in everywhere(files))


def test_before_any_result_the_site_has_no_winner(tmp_path):
    files = files_of(kop(tmp_path))
    assert "No sheet has been counted" in Page(files["players/1.html"]).text
    assert Page(files["index.html"]).rows[1] == ["Player 1", "0", "0", "0", "0"]
    assert b"podium" not in files["index.html"]
