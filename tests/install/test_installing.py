"""The product as a stranger gets it: in an empty environment, outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.served import PATIENCE, chromium
from tests.dashboard.organiser import Organiser
from tests.install import small_tournament

CHECKOUT = Path(__file__).parents[2]
CLEAN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that what is not committed yet is tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(params=["wheel", "git"])
def programs(request, repository, tmp_path):
    """The folder of the programs of a new environment with the product in it."""
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "environment", with_pip=True)
    folder = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    run(folder / "python", "-m", "pip", "install", "--no-compile", source, cwd=tmp_path)
    yield folder
    shutil.rmtree(tmp_path / "environment", ignore_errors=True)  # pytest would keep a gigabyte of it


@contextmanager
def served(scoresheet, folder):
    command = [scoresheet, "serve", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, env=CLEAN, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.mark.long
def test_an_installed_copy_reads_prints_publishes_and_serves(programs, tmp_path):
    python, scoresheet = programs / "python", programs / "scoresheet"
    samples = Path(run(python, "-c", "import pipeline; print(pipeline.SAMPLES)", cwd=tmp_path).strip())
    assert samples.is_relative_to(tmp_path)
    assert "torch" not in run(python, "-m", "pip", "freeze", cwd=tmp_path)

    checked = json.loads(run(scoresheet, "check", samples / "kop-clean.jpg", "--json", cwd=tmp_path))
    assert (checked["game"], checked["status"]) == ("kop-a3d", "verified")

    (tmp_path / "players.csv").write_text("name\nŁucja\nŻaneta\nZoë\nAnand\n", encoding="utf-8")
    run(scoresheet, "new", "cup.sqlite", "--game", "kop-a3d", "--players", "players.csv", cwd=tmp_path)
    run(scoresheet, "print", "cup.sqlite", "--round", "1", "-o", "sheets.pdf", cwd=tmp_path)
    run(scoresheet, "publish", "cup.sqlite", "site", "--provisional", cwd=tmp_path)
    assert b"Lato" in (tmp_path / "sheets.pdf").read_bytes()
    assert "Żaneta" in (tmp_path / "site/index.html").read_text(encoding="utf-8")

    with served(scoresheet, tmp_path) as url, chromium() as browser:
        page = browser.new_page(locale="en")
        page.set_default_timeout(1000 * PATIENCE)
        expect.set_options(timeout=1000 * PATIENCE)
        small_tournament.play(Organiser(page, SimpleNamespace(url=url)), tmp_path / "stick.sqlite")


def test_the_licence_of_every_dependency_is_on_record():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    dependencies = (CHECKOUT / "docs/licences.md").read_text(encoding="utf-8").partition("## Copyleft")[0]
    recorded = re.findall(r"^\| `([\w-]+)` \|", dependencies, re.MULTILINE)
    assert sorted(recorded) == sorted(re.match(r"[\w-]+", needed)[0] for needed in project["dependencies"])
