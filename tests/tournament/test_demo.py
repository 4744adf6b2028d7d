import json

from pipeline import SAMPLES
from pipeline.usecases import archive, demo, seating, tournaments


def test_the_demo_is_made_once(tmp_path):
    tournament_file = demo.create(tmp_path)
    archive.set_archived(tournament_file, True, who="judge")
    assert (demo.create(tmp_path, "pl"), tournaments.files_in(tmp_path)) == (tournament_file, [tournament_file])
    assert not archive.is_archived(tournament_file)


def test_its_photos_bear_the_names_of_their_tables(tmp_path):
    samples = map(json.loads, (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    written = {tuple(sample["place"]): sample["names"] for sample in samples if "place" in sample}
    tables = seating.listed(demo.create(tmp_path, "nl")).tables
    seated = {(one.round, one.table): [entry.name.split()[0] for entry in one.players] for one in tables}
    assert len(written) == 3
    assert written.items() <= seated.items()
