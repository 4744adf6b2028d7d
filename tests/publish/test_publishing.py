import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from pipeline.publish import site
from pipeline.ranking.competition import CompetitionKind, Deduction
from pipeline.store.disk import SHARING_VIOLATION, write_whole
from pipeline.usecases import competition_site, competitions, league, publishing, review, sheets, standings, tournaments
from pipeline.usecases.open_competition import open_competition
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Act, Ruling
from tests.publish.files import Page, linked, pdf_text, worksheets
from tests.ranking.events import change_entry, club_match, day
from tests.tournament.club import WHO, kop, kop_rows, send


def penalise(tournament_file):
    penalty = Ruling(Act.PENALTY, values=(-3, 0, 0, 0))
    review.rule(tournament_file, 1, sheets.view(tournament_file, 1).version, penalty, who=WHO)


def revisions(tournament_file):
    return [one.number for one in standings.results(tournament_file).revisions]


def content(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_final_results_wait_for_every_sheet_and_a_change_is_a_new_revision(tmp_path, refused):
    tournament_file, folder = kop(tmp_path, 4, rounds=1), tmp_path / "site"
    with refused("tournament.not-final"):
        publishing.publish(tournament_file, folder, who=WHO)
    assert not folder.exists()
    assert not publishing.publish(tournament_file, folder, provisional=True, who=WHO).revisions
    send(tournament_file, (1, 2, 3, 4), kop_rows())
    assert [len(publishing.publish(tournament_file, folder, who=WHO).revisions) for _ in range(2)] == [1, 1]
    penalise(tournament_file)
    publishing.publish(tournament_file, folder, who=WHO)
    assert revisions(tournament_file) == [1, 2]
    assert "revision 2" in Page((folder / "index.html").read_bytes()).text


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, PermissionError])
def test_a_failed_publication_is_no_revision(tmp_path, monkeypatch, error):
    def fail(*_):
        raise error

    tournament_file = day(tmp_path, *"ABCD")
    with monkeypatch.context() as broken, pytest.raises((error, publishing.Refusal)):
        broken.setattr(site, "results_pdf", fail)
        publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    assert revisions(tournament_file) == []
    publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    assert revisions(tournament_file) == [1]


def test_a_published_number_that_the_file_has_lost_is_not_given_to_other_results(tmp_path):
    tournament_file = day(tmp_path, *"ABCD")
    unpublished = tournament_file.read_bytes()
    publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    tournament_file.write_bytes(unpublished)
    penalise(tournament_file)
    publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    assert revisions(tournament_file) == [1, 2]


def test_a_site_knows_when_it_is_out_of_date(tmp_path):
    tournament_file, folder = day(tmp_path, *"ABCD"), tmp_path / "site"

    def change_language(_):
        with accepting():
            tournaments.change(tournament_file, tournaments.overview(tournament_file).version, language="pl", who=WHO)

    assert publishing.results_and_site(tournament_file, folder)[1] is None
    for change in (penalise, lambda file: change_entry(file, 2, club="New"), change_language):
        publishing.publish(tournament_file, folder, who=WHO)
        assert publishing.results_and_site(tournament_file, folder)[1].up_to_date
        change(tournament_file)
        assert not publishing.results_and_site(tournament_file, folder)[1].up_to_date
    publishing.publish(tournament_file, folder, who=WHO)
    assert revisions(tournament_file) == [1, 2, 3]  # another language is no new revision


def test_another_tournaments_site_is_not_shown_as_this_ones(tmp_path):
    deleted, new, folder = day(tmp_path, *"ABCD"), kop(tmp_path), tmp_path / "site"
    publishing.publish(deleted, folder, who=WHO)
    assert publishing.results_and_site(new, folder)[1] is None


def test_publishing_the_same_results_again_is_no_revision(tmp_path):
    tournament_file = day(tmp_path, *"ABCD")
    penalise(tournament_file)
    for _ in range(2):  # from a fresh verdict, and from a stored one
        publishing.publish(tournament_file, tmp_path / "site", who=WHO)
    assert revisions(tournament_file) == [1]


def test_a_file_that_excel_holds_is_said_to_be_open(tmp_path, monkeypatch, refused):
    tournament_file, folder, rename = day(tmp_path, *"ABCD"), tmp_path / "site", Path.rename
    publishing.publish(tournament_file, folder, who=WHO)
    penalise(tournament_file)

    def as_on_windows(path, target):
        if path.name == "results.xlsx":
            error = PermissionError()
            error.winerror = SHARING_VIOLATION
            raise error
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    with refused("results.open-elsewhere"):
        publishing.publish(tournament_file, folder, who=WHO)
    with refused("results.open-elsewhere"):
        write_whole(folder / "results.xlsx", b"")
    assert revisions(tournament_file) == [1]


@pytest.mark.parametrize("language", ["en", "pl", "nl"])
def test_a_seasons_files_link_to_each_tournament_even_one_that_is_gone(tmp_path, language):
    days = [day(tmp_path, *names) for names in ("ABCD", "BACD", "CDEA", "ABCD", "ABCE")]
    path, folder = tmp_path / "winter.competition", tmp_path / "site"
    competitions.create(path, "Winter <cup>", CompetitionKind.SEASON, language, days)
    competitions.configure(path, best=4)
    days[1].unlink()
    competition_site.publish(path, folder)
    files = content(folder)
    assert linked(files) == set(files)
    assert Page(files["index.html"]).rows[1][-5:] == ["4/20", "3/5", "(1/−15)", "4/20", "4/20"]
    assert Page(files["tournaments/2/index.html"]).rows[1][:2] == ["1", "B"]
    assert next(iter(worksheets(files["results.xlsx"]).values()))[4][-5:] == [4, 3, 1, 4, 4]
    assert "(1/−15)" in pdf_text(files["results.pdf"])
    relations = zipfile.ZipFile(BytesIO(files["results.xlsx"])).read("xl/worksheets/_rels/sheet1.xml.rels")
    for links in (files["results.pdf"], files["tournaments.csv"], relations.replace(b"\\", b"/")):
        assert all(f"tournaments/{n}/index.html".encode() in links for n in range(1, 6))

    assert competition_site.site(open_competition(path), folder).up_to_date
    penalise(days[0])
    assert not competition_site.site(open_competition(path), folder).up_to_date


def test_a_leagues_files_give_the_matches_and_the_reasons(tmp_path):
    matches = [club_match(tmp_path, "North", "South", (9, 2)), club_match(tmp_path, "South", "North", (8, 0), rounds=2)]
    path = tmp_path / "league.competition"
    competitions.create(path, "League", CompetitionKind.LEAGUE, "en", matches)
    league.deduct(path, Deduction("North", 1, "Late result"))
    competition_site.publish(path, tmp_path / "site")
    files = content(tmp_path / "site")
    assert linked(files) == set(files)
    for text in (
        Page(files["index.html"]).text,
        pdf_text(files["results.pdf"]),
        str(worksheets(files["results.xlsx"])),
    ):
        for said in ("Drawn", "North 9 – South 2", "Not finished", "North, match points −1: Late result"):
            assert said in text
