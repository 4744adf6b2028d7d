import pytest

from pipeline.ranking.competition import CompetitionKind, Deduction
from pipeline.refusal import Refusal
from pipeline.store.backups import KEPT
from pipeline.usecases import competition_backups, competitions, league
from tests.ranking.events import club_match, totals
from tests.ranking.test_competitions import saved, season, table

DEDUCTED = [(1, "North", 1), (2, "South", 0)]


@pytest.fixture
def path(tmp_path):
    path = saved(tmp_path, club_match(tmp_path, "North", "South", (9, 2)), form=CompetitionKind.LEAGUE)
    league.deduct(path, Deduction("North", 1, "Late"))
    return path


@pytest.mark.parametrize("mishap", [lambda path: path.unlink(), lambda path: path.write_bytes(b"junk" * 999)])
def test_a_lost_league_comes_back_with_its_last_decision(path, mishap):
    assert not competition_backups.lost(path.parent)
    mishap(path)
    competition_backups.restore(competition_backups.lost(path.parent)[path].path, path)
    assert table(path, "league") == DEDUCTED
    assert not competition_backups.lost(path.parent)


def test_going_back_can_be_taken_back_and_makes_open_forms_stale(path):
    version = season(path).competition.version
    competition_backups.restore(competition_backups.listed(path)[1].path, path)
    assert table(path, "league") == [(1, "North", 2), (2, "South", 0)]
    with pytest.raises(Refusal, match="changed-meanwhile"):
        competitions.configure(path, version, best=1)
    competition_backups.restore(competition_backups.listed(path)[0].path, path)
    assert table(path, "league") == DEDUCTED


def test_a_download_stands_alone_on_another_laptop_and_is_never_there_twice(path, tmp_path_factory):
    laptop, data = tmp_path_factory.mktemp("laptop"), competition_backups.download(path)
    for _ in range(2):
        with competition_backups.received(laptop, "stick", data) as (backup, target):
            competition_backups.restore(backup.path, target)
    assert competitions.files_in(laptop) == [target]
    assert table(target, "league") == DEDUCTED


def test_a_restored_league_follows_its_matches(tmp_path):
    match = club_match(tmp_path, "North", "South", (9, 2), rounds=2)
    path = saved(tmp_path, match, form=CompetitionKind.LEAGUE)
    totals(match, 2, {1: 0, 2: 20})
    competition_backups.restore(competition_backups.listed(path)[0].path, path)
    assert table(path, "league") == [(1, "South", 2), (2, "North", 0)]


def test_two_competitions_on_one_stick_stay_apart(path, tmp_path):
    other, stick = saved(tmp_path), tmp_path / "stick"
    theirs = competition_backups.back_up(other, stick)
    for _ in range(KEPT + 5):
        competition_backups.back_up(path, stick)
    assert len(list(stick.iterdir())) <= KEPT + 3  # the other's, and the last of a day or, at midnight, of two
    assert competition_backups.restore(stick, other) == theirs
    with pytest.raises(Refusal, match="other-competition"):
        competition_backups.restore(theirs.path, path)
    with pytest.raises(Refusal, match="which-backup"):
        competition_backups.restore(stick, tmp_path / "new.competition")


def test_a_deleted_competition_is_not_offered_as_lost(path):
    competitions.delete(path)
    assert not competition_backups.lost(path.parent)
