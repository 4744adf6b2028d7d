from pipeline import SAMPLES
from pipeline.text import phrases
from pipeline.usecases import intake
from tests.tournament.club import WHO, kop


def test_after_a_killed_add_the_next_command_says_how_to_finish_it(run, tmp_path):
    tournament_file, photo = kop(tmp_path), SAMPLES / "kop-clean.jpg"
    intake.receive(tournament_file, photo.name, photo.read_bytes(), who=WHO)  # as far as the killed one came
    assert "`scoresheet add` again" in run("standings", tournament_file).err
    assert "`scoresheet add` again" in run("publish", tournament_file, "site").err
    assert len(run("add", tournament_file, photo, "--json").lines) == 1
    assert "`scoresheet add` again" not in run("standings", tournament_file).err


def test_restore_says_what_it_restored_and_what_it_passed_over(run, tmp_path):
    run("backup", kop(tmp_path), "--to", "stick")
    (tmp_path / "stick" / "torn.backup").write_bytes(b"torn")
    restored = run("restore", "stick", "new.sqlite")
    assert restored.status == 0
    assert "Restored: “Test”" in restored.out
    assert "torn.backup cannot be read" in restored.err


def test_whoever_gave_no_name_is_named_in_the_language(run, tmp_path):
    run("backup", kop(tmp_path), "--to", "stick")
    run("restore", "stick", "new.sqlite")
    assert "Organizator" in run("log", "new.sqlite", "--language", "pl").out
    assert "Organizator" in phrases.worded("rulings.lapses-penalty", "pl", {"who": "Organiser"})
