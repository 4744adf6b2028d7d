"""A half-played tournament to try things on. Its players are made up, and so are its rounds."""

import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

from pipeline import SAMPLES
from pipeline.reading.files import SUFFIXES, File
from pipeline.rules import Rules, open_questions
from pipeline.sheet import Kind, Row
from pipeline.tournament.model import Entry, Meeting, Placing
from pipeline.usecases import corrections, events, intake, roster, seating
from pipeline.usecases.opened import shipped_rules
from pipeline.wording import say

GAME = "kop-a3d"
PLAYERS = 20
CLUBS = ("♣", "♠", "♥", "♦")
WHO = "demo"


def samples() -> list[Path]:
    return sorted(path for path in SAMPLES.iterdir() if path.suffix[1:] in SUFFIXES and path.stem != "roster")


def create(folder: Path, language: str = "en") -> Path:
    """Round 1 is in. Round 2 has a slip on a typed sheet, sample photos that wait to be read, and a missing table."""
    name = say("event.demo-name", language)
    event = events.new_path(folder, name)
    events.create(event, GAME, name, language=language, date=date.today().isoformat(), who=WHO)
    surname, club = say("event.demo-surname", language), say("event.demo-club", language)
    clubs = [f"{club} {suit}" for suit in CLUBS]
    first_names = say("event.demo-first-names", language).split()[:PLAYERS]
    entries = [Entry(f"{one} {surname}", clubs[at % 4], clubs[at % 4]) for at, one in enumerate(first_names)]
    roster.enter(event, entries, who=WHO)
    seating.seat(event, who=WHO)

    chance = random.Random(7)
    photos = sample_photos()[:3]
    for table in seating.listed(event).tables[: 2 * PLAYERS // 4 - 1]:
        players = tuple(chance.sample([entry.number for entry in table.players], 4))
        placing = Placing((Meeting(table.round, table.table, players),), scorer=0, lowest=3, confirmed=True)
        if table.round == 2 and table.table > 1 and photos:
            photo = photos.pop(0)
            intake.take(event, File(photo.name, photo), placing, WHO)
        else:
            rows = played(shipped_rules(GAME), chance, slip=table.round == 2 and table.table in (1, 3))
            corrections.type_in(event, rows, placing, who=WHO)
    return event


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
