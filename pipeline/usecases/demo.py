"""A half-played tournament to try things on. Its players are made up, and so are its rounds."""

import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from pipeline import SAMPLES
from pipeline.game import Rules, open_questions
from pipeline.intake.files import SUFFIXES, File
from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry
from pipeline.tournament.seating_list import SeatedTable
from pipeline.usecases import archive, corrections, intake, roster, seating, tournaments
from pipeline.usecases.open_tournament import shipped_rules
from pipeline.verdict.record import Meeting, Placing
from pipeline.wording import say

# At home in all three languages, since the sample photos bear them.
FIRST_NAMES = (
    *("Adam", "Anna", "Albert", "Daniel", "Edward", "Hubert", "Ida", "Irena", "Jan", "Julia"),
    *("Laura", "Lena", "Leon", "Marta", "Nina", "Olga", "Oskar", "Robert", "Roman", "Sara"),
)
CLUBS = ("♣", "♠", "♥", "♦")
WHO = "demo"
SEED = 7
CURRENT_ROUND = 2
EVERYDAY_STAKES = (1, 2, 4)


def samples() -> list[Path]:
    return sorted(path for path in SAMPLES.iterdir() if path.suffix[1:] in SUFFIXES and path.stem != "roster")


def placed_samples() -> list[dict[str, Any]]:
    """What is known of the sample photos that belong to the demo's tables."""
    expected = map(json.loads, (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    return [sample for sample in expected if sample.get("place")]


def game() -> str:
    return str(placed_samples()[0]["game"])


def create(folder: Path, language: str = "en") -> Path:
    """Round 1 is in. Round 2 has a slip on a typed sheet, sample photos that wait to be read, and a missing table.

    A folder has one demo, which stays as it was left until it is deleted.
    """
    tournament_file = folder / f"demo{tournaments.SUFFIX}"
    if tournament_file.exists():
        if archive.is_archived(tournament_file):
            archive.set_archived(tournament_file, False, who=WHO)
        return tournament_file
    photos = {tuple(sample["place"]): SAMPLES / sample["file"] for sample in placed_samples()}
    chance = random.Random(SEED)
    for table in seat_players(tournament_file, language)[:-1]:
        players = tuple(entry.number for entry in table.players)
        placing = Placing((Meeting(table.round, table.table, players),), scorer=0, lowest=3, confirmed=True)
        if photo := photos.get((table.round, table.table)):
            intake.take(tournament_file, File(photo.name, photo), placing, WHO)
        else:
            rows = played(shipped_rules(game()), chance, slip=table.round == CURRENT_ROUND)
            corrections.type_in(tournament_file, rows, placing, who=WHO)
    return tournament_file


def seat_players(tournament_file: Path, language: str = "en") -> list[SeatedTable]:
    """Creates the tournament. Returns its tables up to the current round, which are the same every time."""
    name, surname, club = (say(f"tournament.demo-{what}", language) for what in ("name", "surname", "club"))
    tournaments.create(tournament_file, game(), name, language=language, date=date.today().isoformat(), who=WHO)
    clubs = [f"{club} {CLUBS[at % len(CLUBS)]}" for at in range(len(FIRST_NAMES))]
    entries = [Entry(f"{first} {surname}", club, club) for first, club in zip(FIRST_NAMES, clubs, strict=True)]
    roster.enter(tournament_file, entries, who=WHO)
    seating.seat(tournament_file, who=WHO)
    return [table for table in seating.listed(tournament_file).tables if table.round <= CURRENT_ROUND]


def played(rules: Rules, chance: random.Random, *, slip: bool = False) -> list[Row]:
    """A round in plain notation with no tie to settle. The slip is a forgotten minus, carried into the total."""
    hands = chance.choices(list(rules.legal), list(rules.legal.values()), k=rules.hands_per_result or 0)
    rows = [Row(Kind.HAND, hand, at + 1) for at, hand in enumerate(hands)]
    if slip:
        at = chance.choice([at for at, hand in enumerate(hands) if is_everyday(hand) and hand[0] < 0])
        rows[at] = replace(rows[at], written=(-hands[at][0], *hands[at][1:]))
    totals = tuple(sum(column) for column in zip(*([int(v or 0) for v in row.written] for row in rows), strict=True))
    if open_questions(totals, rules):
        return played(rules, chance, slip=slip)
    return [*rows, Row(Kind.TOTAL, totals)]


def is_everyday(hand: tuple[int, ...]) -> bool:
    """Two against two, at a low stake."""
    return len({abs(value) for value in hand}) == 1 and abs(hand[0]) in EVERYDAY_STAKES
