"""Every message is in every language, and every key that the code names is a message."""

import ast
import errno
import os
import re
import string
from pathlib import Path
from typing import get_args

import pytest

from dashboard.server.start import serve
from dashboard.trouble import explain
from pipeline.refusal import SYSTEM_CAUSES, Refusal
from pipeline.tournament.placing_case import Why
from pipeline.verdict.record import Act, Ask, State
from pipeline.wording import LANGUAGES, messages

ROOT = Path(__file__).parents[2]
AREAS = sorted({path.stem for path in (ROOT / "pipeline" / "locales").glob("*/*.toml")})
SOURCES = [path for package in ("pipeline", "dashboard") for path in (ROOT / package).rglob("*.py")]
FILE_ENDINGS = {"py", "toml", "html", "css", "js", "csv", "xlsx", "pdf", "zip", "json", "jpg", "png", "svg"}
WORDING = {"say", "tell", "t", "Refusal"}  # what takes a key and its blanks
NEVER_NAMED_THERE = {
    ("phrases.py", "tournament.ask-fifteen"),
    ("notes.py", "results.title-prize_hands"),
    ("rankings.py", "results.title-prize_hands"),
    ("backups.py", "store.snapshot-alone"),  # raised again with its path
}


def blanks(message):
    forms = message.values() if isinstance(message, dict) else [message]
    return {name for form in forms for _, name, _, _ in string.Formatter().parse(form) if name} - {"count"}


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_message_with_its_blanks_and_plurals(area, language):
    english, own = messages("en", area), messages(language, area)
    assert own.keys() == english.keys()
    for key, message in own.items():
        assert blanks(message) == blanks(english[key]), key
        if isinstance(message, dict):
            assert message.keys() >= {"one", "other", *(["few"] if language == "pl" else [])}, key


def test_every_key_in_the_code_is_a_message():
    key = re.compile(rf"({'|'.join(AREAS)})\.([a-z0-9_-]+)")
    undefined = []
    for path in set(SOURCES) - {ROOT / "dashboard" / "adapter.py"}:  # Streamlit's options look like keys
        tree = ast.parse(path.read_text(encoding="utf-8"))
        beginnings = {id(node.values[0]) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) and node.values}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and (found := key.fullmatch(node.value)):
                area, name = found.groups()
                known = messages("en", area)
                fits = any(one.startswith(name) for one in known) if id(node) in beginnings else name in known
                if not fits and name not in FILE_ENDINGS:
                    undefined.append(f"{path.name}: {node.value}")
    assert undefined == []


def keys_named(argument):
    """A whole key, or every key that goes on from a stem such as `tournament.missing-`."""
    first = argument.values[0] if isinstance(argument, ast.JoinedStr) else argument
    area, _, name = str(getattr(first, "value", "")).partition(".")
    known = messages("en", area) if area in AREAS else {}
    is_stem = first is not argument and name.endswith("-")
    return {f"{area}.{key}": known[key] for key in known if (key.startswith(name) if is_stem else key == name)}


def test_every_call_fills_in_the_blanks_of_each_message_that_it_may_name():
    unfilled = set()
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args and ast.unparse(call.func).rpartition(".")[2] in WORDING:
                given = {keyword.arg for keyword in call.keywords}
                for key, message in keys_named(call.args[0]).items() if None not in given else ():
                    if (blanks(message) | ({"count"} if "{count" in str(message) else set())) - given:
                        unfilled.add((path.name, key))
    assert unfilled == NEVER_NAMED_THERE


def test_keys_that_are_put_together_are_messages():
    code = "".join(
        path.read_text(encoding="utf-8") for path in SOURCES if path.parent.name in ("usecases", "tournament")
    )
    logged = re.findall(r'(?:Edit|changing)\([^()]*?who, "([a-z-]+)"(?: if [^"]+ else "([a-z-]+)")?', code)
    keys = {f"did-{what}" for found in logged for what in found if what}
    keys |= {f"whose-{why}" for why in get_args(Why) if why}
    keys |= {f"{prefix}-{act}" for act in Act for prefix in ("act", "reason")}
    keys |= {f"ask-{ask}" for ask in set(Ask) - {Ask.REMARK, Ask.COPY}} | {f"state-{state}" for state in State}
    assert {"did-swap", "did-draw", "whose-evening"} <= keys <= messages("en", "tournament").keys()


@pytest.mark.parametrize("language", ["pl", "nl"])
def test_the_systems_errors_are_worded_in_the_language(language, tmp_path):
    for code in (*SYSTEM_CAUSES, errno.ELOOP):
        told = explain(OSError(code, os.strerror(code)), language)
        assert messages(language, "system").get(SYSTEM_CAUSES.get(code), "ELOOP") in told
        assert os.strerror(code) not in told
    (tmp_path / "file").touch()
    with pytest.raises(Refusal) as failed_start:
        serve(tmp_path / "file" / "data")
    assert messages(language, "system")["file-in-the-way"] in explain(failed_start.value, language)


def test_a_failure_of_the_disk_that_no_command_expects_is_worded(run, monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr("pipeline.cli.checking.pages_at", fail)
    done = run("check", "sheet.jpg")
    assert (done.status, "the disk is faulty or not connected" in done.err) == (1, True)
