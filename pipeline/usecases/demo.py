"""A half-played tournament to try things on. Its players are made up, and so are its rounds."""

import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

from pipeline import SAMPLES
from pipeline.game import Rules, open_questions
from pipeline.intake.files import SUFFIXES, File
from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, intake, roster, seating, tournaments
from pipeline.usecases.opened import shipped_rules
from pipeline.verdict.record import Meeting, Placing
from pipeline.wording import say

GAME = "kop-a3d"
PLAYERS = 20
CLUBS = ("♣", "♠", "♥", "♦")
WHO = "demo"


def samples() -> list[Path]:
    return sorted(path for path in SAMPLES.iterdir() if path.suffix[1:] in SUFFIXES and path.stem != "roster")


def create(folder: Path, language: str = "en") -> Path:
    """Round 1 is in. Round 2 has a slip on a typed sheet, sample photos that wait to be read, and a missing table."""
    name = say("tournament.demo-name", language)
    tournament_file = tournaments.new_path(folder, name)
    tournaments.create(tournament_file, GAME, name, language=language, date=date.today().isoformat(), who=WHO)
    surname, club = say("tournament.demo-surname", language), say("tournament.demo-club", language)
    clubs = [f"{club} {suit}" for suit in CLUBS]
    first_names = say("tournament.demo-first-names", language).split()[:PLAYERS]
    entries = [Entry(f"{one} {surname}", clubs[at % 4], clubs[at % 4]) for at, one in enumerate(first_names)]
    roster.enter(tournament_file, entries, who=WHO)
    seating.seat(tournament_file, who=WHO)

    chance = random.Random(7)
    photos = sample_photos()[:3]
    for table in seating.listed(tournament_file).tables[: 2 * PLAYERS // 4 - 1]:
        players = tuple(chance.sample([entry.number for entry in table.players], 4))
        placing = Placing((Meeting(table.round, table.table, players),), scorer=0, lowest=3, confirmed=True)
        if table.round == 2 and table.table > 1 and photos:
            photo = photos.pop(0)
            intake.take(tournament_file, File(photo.name, photo), placing, WHO)
        else:
            rows = played(shipped_rules(GAME), chance, slip=table.round == 2 and table.table in (1, 3))
            corrections.type_in(tournament_file, rows, placing, who=WHO)
    return tournament_file


def sample_photos() -> list[Path]:
    """Those of the demo's game, the ones with a slip first."""
    expected = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
    photos = [one for one in expected if one["game"] == GAME and one["file"].endswith(".jpg")]
    return [SAMPLES / one["file"] for one in sorted(photos, key=lambda one: one["status"] == "verified")]


def played(rules: Rules, chance: random.Random, *, slip: bool = False) -> list[Row]:
    """A Kop round in plain notation with no tie to settle. The slip is a wrong sign, carried into the total."""
    hands = chance.choices(list(rules.legal), list(rules.legal.values()), k=rules.hands or 0)
    rows = [Row(Kind.HAND, hand, at + 1) for at, hand in enumerate(hands)]
    if slip:
        at = chance.randrange(len(rows))
        rows[at] = replace(rows[at], written=(-hands[at][0], *hands[at][1:]))
    totals = tuple(sum(int(row.written[column] or 0) for row in rows) for column in range(rules.columns))
    if open_questions(totals, rules):
        return played(rules, chance, slip=slip)
    return [*rows, Row(Kind.TOTAL, totals)]
