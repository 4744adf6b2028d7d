"""What an organiser does in the browser. The tests read the tournament's file only to know what the right answer is."""

import time
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from benchmarks.served import PATIENCE
from pipeline.usecases import intake, review, sheets
from pipeline.wording import number


def same_values(one, other):
    """An empty cell and a 0 say the same."""
    return [value or 0 for value in one] == [value or 0 for value in other]


class Organiser:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.question = page.locator(".question.listening")

    @property
    def tournament_file(self):
        return self.server.folder / parse_qs(urlsplit(self.page.url).query)["tournament"][0]

    def visit(self, tournament_file, page, **query):
        self.page.goto(f"{self.server.url}/{page}?{urlencode({'tournament': tournament_file.name, **query})}")

    def step(self, name):
        self.page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sees_state(self, state):
        expect(self.page.locator(f".sheet-head .state.{state}")).to_be_visible()

    def give(self, name, text):
        files = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        self.page.get_by_test_id("stFileUploader").filter(visible=True).locator("input").set_input_files(files)

    def upload(self, files):
        """`files` maps names to bytes. Returns when all are read."""
        chosen = [{"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in files.items()]
        self.page.locator(".drop").wait_for()
        self.page.locator('[data-test-script-state="notRunning"] .choices').wait_for(state="attached")  # all drawn
        self.page.locator(".drop input").set_input_files(chosen)
        expect(self.page.locator(".drop .count")).to_have_text(f"Received: {len(files)} / {len(files)}")
        self.until(lambda: not intake.progress(self.tournament_file).waiting)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError

    def type_row(self, cells, values):
        for cell, value in zip(cells.all(), values, strict=True):
            cell.fill("" if value is None else number(value))
        cells.last.press("Enter")

    def correct(self, row, values):
        """On a sheet's page. Types the whole line, and waits until it is stored."""
        sheet = self.page.locator("[id^=sheet-][data-version]")
        version = sheet.get_attribute("data-version")
        self.type_row(sheet.locator(f'[data-row="{row}"] [name=cell]'), values)
        expect(sheet).not_to_have_attribute("data-version", version)
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    @contextmanager
    def moving_on(self):
        asked = self.question.get_attribute("id")
        yield
        expect(self.question).not_to_have_id(asked)

    def answer(self, *keys):
        with self.moving_on():
            for key in keys:
                self.page.keyboard.press(key)

    def asked(self):
        """The question on the screen with its sheet, or None when there are no more."""
        self.question.wait_for()
        if not (name := self.question.get_attribute("data-question")):
            return None
        sheet, ask, row = name.split("-")[:3]
        waiting = review.questions(self.tournament_file)
        question = next(one for one in waiting if (str(one.sheet), one.ask, str(one.row)) == (sheet, ask, row))
        return question, sheets.view(self.tournament_file, question.sheet)
