"""Settles a tournament on a club's own paper in Chromium, and counts the questions and keys for 100 sheets.

python -m benchmarks.settling SHARED/club

The photos are dropped on the Collect page a round at a time. The organiser answers by truth.jsonl.
A click counts as a key.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Page, expect

from benchmarks.served import PATIENCE, Server, chromium
from pipeline.usecases import intake, review, roster, sheets, whose
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Ask, Meeting, Question
from pipeline.wording import number

Truth = dict[str, Any]
FROM_THE_LIST = 4  # keys to pick a player from the whole list: a click and three letters

CHANGES_NOTHING = "1"  # the key for a remark


class Organiser:
    def __init__(self, page: Page, server: Server, tournament_file: Path) -> None:
        self.page, self.server, self.file = page, server, tournament_file
        self.card = page.locator(".question.listening")
        self.questions: Counter[str] = Counter()
        self.keys = 0

    def open(self, name: str) -> None:
        self.page.goto(f"{self.server.url}/{name}?{urlencode({'tournament': self.file.name})}")

    def drop(self, photos: list[Path]) -> None:
        self.open("collect")
        self.page.locator(".drop input").set_input_files(photos)
        expect(self.page.locator(".drop .count")).to_contain_text(f"{len(photos)} / {len(photos)}")
        while intake.progress(self.file).waiting:
            time.sleep(0.5)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.keys += len(keys)

    def overtype(self, selector: str, at: int, text: str) -> bool:
        """Whether the box had to be changed."""
        box = self.card.locator(selector).nth(at)
        if box.input_value().lstrip("+") == text.lstrip("+"):
            return False
        self.keys += box.evaluate("box => box.getRootNode().activeElement !== box")
        box.select_text()
        self.press(*(text or ["Delete"]))
        return True

    def settle(self, truth: dict[str, Truth]) -> None:
        self.open("review")
        while waiting := review.questions(self.file):
            shown = self.card.get_attribute("data-question") or ""
            question = next(one for one in waiting if shown.startswith(f"{one.sheet}-{one.ask}-{one.row}-"))
            view, card = sheets.view(self.file, question.sheet), self.card.get_attribute("id") or ""
            self.questions[question.ask.value] += 1
            self.answer(question, view, truth[view.record.source])
            expect(self.card).not_to_have_id(card)

    def answer(self, question: Question, view: SheetView, truth: Truth) -> None:
        if question.ask is Ask.WHOSE:
            self.say_whose(truth)
        elif (
            question.ask is Ask.DOUBT and question.row is not None and len(view.record.paper.rows) == len(truth["rows"])
        ):
            for column, value in enumerate(truth["rows"][question.row]["written"]):
                self.overtype("[name=cell]", column, "" if value is None else number(value))
        elif question.ask not in (Ask.DOUBT, Ask.REMARK):
            raise SystemExit(f"{view.record.source}: a clean sheet should not get the question '{question.ask}'")
        self.press(CHANGES_NOTHING if question.ask is Ask.REMARK else "Enter")

    def say_whose(self, truth: Truth) -> None:
        for field in ("round", "table"):
            if self.overtype(f"[name={field}]", 0, str(truth[field])):
                self.press("Enter")
                expect(self.card.locator(f"[name=drawn_{field}]")).to_have_value(str(truth[field]))
        wanted, columns = self.players(truth), self.card.locator("[name=player]").all()
        if not any(column.input_value() for column in columns):
            for player in wanted[:-1]:  # the last needs no key
                if (button := self.card.locator(f'[data-pick="{player}"]')).count():
                    self.press(button.get_attribute("data-key") or "")
        for column, player in zip(columns, wanted, strict=True):
            if column.input_value() != player:
                column.select_option(player)
                self.keys += FROM_THE_LIST

    def players(self, truth: Truth) -> list[str]:
        """Start numbers. A name that is not of the table is taken to stand for the seated player who is missing."""
        numbers = {name: number for number, name in roster.names(self.file).items()}
        named = [numbers.get(name) for name in truth["names"]]
        seated = whose.seated(self.file, Meeting(truth["round"], truth["table"]))
        missing = set(seated).difference(named)
        return [str(number if number in seated else missing.pop()) for number in named]


def scoresheet(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pipeline.cli", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("club", type=Path)
    club = parser.parse_args().club
    lines = (club / "truth.jsonl").read_text("utf-8").splitlines()
    truth = {Path(sheet["file"]).name: sheet for sheet in map(json.loads, lines)}
    rounds = sorted(club.glob("round-*"))
    expect.set_options(timeout=1000 * PATIENCE)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "club.sqlite")
        scoresheet("new", file, "--game", "kop-a3d", "--rounds", len(rounds), "--players", club / "roster.csv")
        scoresheet("seat", file, "--import", club / "seating.csv", "--yes")
        with Server(file.parent) as server, chromium() as browser:
            page = browser.new_page(locale="en")
            page.set_default_timeout(1000 * PATIENCE)
            organiser = Organiser(page, server, file)
            for folder in rounds:
                organiser.drop(sorted(folder.iterdir()))
                organiser.settle(truth)
        views = sheets.views(file, [line.id for line in sheets.listed(file)])
        placed = [(view.placing.first.players, organiser.players(truth[view.record.source])) for view in views]
    right = sum(list(map(str, players)) == wanted for players, wanted in placed)
    per_100 = 100 / len(truth)
    figures = {"sheets": len(truth), "with the right players": right, "questions": dict(organiser.questions)}
    figures |= {
        "questions for 100": round(per_100 * organiser.questions.total()),
        "keys for 100": round(per_100 * organiser.keys),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
