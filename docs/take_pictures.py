"""`python -m docs.take_pictures` takes the manual's screenshots again, from the demo, in each language."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from benchmarks.served import PATIENCE, Server, chromium
from pipeline.usecases import demo, intake, sheets
from pipeline.wording import LANGUAGES

FOLDER = Path(__file__).parent / "pictures"
COLOURS = 128  # enough for a screenshot, at a third of the size


def take(page: Page, address: str, awaited: str, name: str) -> None:
    page.goto(address)
    page.locator(awaited).first.wait_for()
    page.wait_for_load_state("networkidle")
    Image.open(BytesIO(page.screenshot())).quantize(COLOURS, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png")


def main() -> None:
    with TemporaryDirectory() as scratch, chromium() as browser, Server(Path(scratch)) as server:
        for language in LANGUAGES:
            page = browser.new_page(locale=language, viewport={"width": 1366, "height": 800})
            page.set_default_timeout(1000 * PATIENCE)
            made = demo.create(Path(scratch) / language, language)
            list(intake.read_now(made, intake.waiting(made)))
            tournament_file = made.rename(server.folder / f"{language}.sqlite")
            slipped = next(one for one in sheets.listed(tournament_file) if one.source == "kop-wrong-sign.jpg")
            query = f"tournament={tournament_file.name}"
            take(page, f"{server.url}/collect?{query}", ".tile.verified", f"board.{language}")
            take(page, f"{server.url}/sheet?{query}&sheet={slipped.id}", ".question.slip", f"slip.{language}")
            page.close()


if __name__ == "__main__":
    main()
