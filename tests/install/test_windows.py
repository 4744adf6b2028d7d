"""The installer's whole life, under Wine, for a user whose name has Polish letters."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.served import chromium
from tests.dashboard.organiser import Organiser
from tests.install import small_tournament
from tests.install.windows import CHECKOUT, HOME, PATIENCE, command_prompt, move_in, until

PROGRAM = HOME / "AppData/Local/Programs/Scoresheet"
DATA = HOME / "AppData/Local/Scoresheet"
SHORTCUTS = (HOME / "Desktop/Scoresheet.lnk", HOME / "AppData/Roaming/Programs/Scoresheet.lnk")
INSTALL = "start /wait setup.exe /S"
# Wine cannot follow a shortcut whose target has letters outside its code page, so we start what the shortcut names.
TARGET, ARGUMENTS = "pythonw.exe", "-m dashboard.shortcut"
DOUBLE_CLICK = rf'start "" "%LOCALAPPDATA%\Programs\Scoresheet\python\{TARGET}" {ARGUMENTS}'
STILL_RUNNING = 2


def links_opened(here):
    return (here / "opened.txt").read_text().replace('"', "").split() if (here / "opened.txt").exists() else []


@pytest.mark.windows
def test_install_play_update_and_uninstall(tmp_path):
    shutil.rmtree(HOME, ignore_errors=True)
    shutil.copy(max(CHECKOUT.glob("dist/*.exe"), key=lambda path: path.stat().st_mtime), tmp_path / "setup.exe")
    move_in(tmp_path)
    expect.set_options(timeout=1000 * PATIENCE)

    with command_prompt(tmp_path) as run, chromium() as browser:
        assert run(INSTALL) == 0
        assert all(part.encode("utf-16-le") in link.read_bytes() for link in SHORTCUTS for part in (TARGET, ARGUMENTS))
        assert (PROGRAM / "licences" / "GPL-2.txt").is_file()
        run(DOUBLE_CLICK)
        (link,) = until(lambda: links_opened(tmp_path))
        page = browser.new_page(locale="en")
        page.set_default_timeout(1000 * PATIENCE)
        organiser = Organiser(page, SimpleNamespace(url=link.rstrip("/")))
        small_tournament.play(organiser, tmp_path / "stick.sqlite")

        run(DOUBLE_CLICK)
        until(lambda: len(links_opened(tmp_path)) > 1)
        assert links_opened(tmp_path) == [link, link]
        assert run(INSTALL) == STILL_RUNNING
        small_tournament.quit_dashboard(organiser)
        until(lambda: not (DATA / "dashboard.json").exists())
        assert "Traceback" not in "".join(log.read_text(encoding="utf-8") for log in DATA.rglob("*.log"))

        (left_by_an_older_one := PROGRAM / "python" / "Lib" / "site-packages" / "pipeline" / "gone.py").touch()
        until(lambda: run(INSTALL) != STILL_RUNNING)  # it is making its last backup
        assert not left_by_an_older_one.exists()

    with command_prompt(tmp_path) as run:  # a new one, which has the new PATH
        assert run("call scoresheet standings stick.sqlite > standings.txt") == 0
        assert "Anand Ram" in (tmp_path / "standings.txt").read_text(errors="replace")
        tournaments = {path: path.read_bytes() for path in DATA.glob("*.sqlite")}
        run(r'start /wait "" "%LOCALAPPDATA%\Programs\Scoresheet\Uninstall Scoresheet.exe" /S')
        until(lambda: not PROGRAM.exists())
    assert not any(link.exists() for link in SHORTCUTS)
    assert len(tournaments) == 1
    assert tournaments == {path: path.read_bytes() for path in DATA.glob("*.sqlite")}
