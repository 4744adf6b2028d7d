from random import Random

import pytest

from pipeline.game import load_rules
from pipeline.usecases import corrections, seating, standings
from pipeline.verdict.record import Meeting, Placing
from tests.tournament.club import WHO, kop
from training.rounds import play


@pytest.fixture(scope="session")
def kop_results(tmp_path_factory):
    """Eight players, and four whole rounds."""
    tournament_file, chance = kop(tmp_path_factory.mktemp("kop")), Random(1)
    for table in seating.listed(tournament_file).tables:
        meeting = Meeting(table.round, table.table, tuple(entry.number for entry in table.players))
        rows = play(load_rules("kop-a3d"), chance).sheet.rows
        corrections.type_in(tournament_file, rows, Placing((meeting,), scorer=0, lowest=3), who=WHO)
    return standings.results(tournament_file, hands=True)
