"""Runs what the manual shows: each page's commands in order, in a folder with the samples and a roster.

A command's exit status must be 0, unless its line ends in a comment such as `# exit status 1`.
"""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from pipeline import SAMPLES
from pipeline.cli import parse
from pipeline.cli.options import COMMANDS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language="[a-z]*"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    pattern = r"^(?:\$ )?(?:\S*[/\\])?scoresheet(?:\.exe)? (.*)$"
    return [line for block in blocks(page) for line in re.findall(pattern, block, re.MULTILINE)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_a_pages_commands(run, page):
    shutil.copytree(SAMPLES, "samples")
    Path("roster.csv").write_text(blocks(ROOT / "docs" / "commands.md", "csv")[0], encoding="utf-8")
    for line in commands(page):
        arguments = shlex.split(re.split(r" [|>] ", line)[0], comments=True)
        if arguments[0] == "serve" or "shared" in line:  # it would not end, or needs the measuring sets
            parse(arguments)
            continue
        done = run(*arguments)
        expected = re.search(r"# .*status (\d)", line)
        assert done.status == int(expected[1] if expected else 0), f"{line}\n{done.out}{done.err}"


def test_every_command_and_option_is_in_the_manual():
    parse(["serve"])
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    options = {names[0] for _, listed in COMMANDS.values() for names, _ in listed if names[0].startswith("-")}
    assert [name for name in COMMANDS if f"`{name} " not in page] == []
    assert [name for name in options if not re.search(rf"{name}\b", page)] == []


def test_the_json_in_the_manual_has_the_real_fields(run):
    shown = json.loads(blocks(ROOT / "docs" / "commands.md", "json")[0])
    (real,) = run("check", SAMPLES / "kop-wrong-sign.csv", "--json").lines
    assert shown.keys() == real.keys()
    assert all(shown[part][0].keys() == real[part][0].keys() for part in ("rows", "findings"))
