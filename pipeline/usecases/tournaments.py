"""Creating, finding and changing tournaments."""

import re
import secrets
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from pipeline.game import CHOICES, Rules, load_rules, parse_rules, shipped_games
from pipeline.refusal import Refusal
from pipeline.store import backups, uploads
from pipeline.store.database import check_no_backup, new_file, read_only
from pipeline.store.disk import on_disk
from pipeline.store.facts import PLAN, TOURNAMENT, Edit
from pipeline.tournament.dates import iso_date
from pipeline.tournament.model import Method, Plan, Tournament
from pipeline.usecases.open_tournament import reading, shipped_rules
from pipeline.usecases.seating import reseat
from pipeline.usecases.trial import trial
from pipeline.usecases.view_models import Overview
from pipeline.wording import LANGUAGES, alphabetical

SUFFIX = ".sqlite"
LOOSE = f"loose-sheets{SUFFIX}"
creating = threading.RLock()
LONGEST_STEM = 40  # characters of a name that go into its file's name


def data_folder() -> Path:
    return user_data_path("Scoresheet", appauthor=False)


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{SUFFIX}"))


def key_of_file_named(folder: Path, name: str) -> str:
    """Empty if there is no such file, or it cannot be opened. The name is looked up, never made into a path."""
    with suppress(Refusal):
        return next((backups.describe(path).key for path in files_in(folder) if path.name == name), "")
    return ""


def listed(folder: Path) -> list[Overview]:
    """The latest first. A file that cannot be opened is left out, and `unopened` says why."""
    found = []
    for path in files_in(folder):
        with suppress(Refusal):
            if path.name != LOOSE:
                found.append(overview(path))
    return sorted(found, key=lambda one: (one.tournament.date, one.path.stat().st_mtime), reverse=True)


def unopened(folder: Path) -> dict[Path, Refusal]:
    troubles = {}
    for path in files_in(folder):
        try:
            overview(path)
        except Refusal as refusal:
            troubles[path] = refusal
    return troubles


def loose(folder: Path) -> Path:
    """The file for sheets of any game that belong to no tournament."""
    with creating:
        if not (folder / LOOSE).exists():
            write_new(folder / LOOSE, Tournament("", "", "", "", rounds=0), "")
    return folder / LOOSE


def games() -> dict[str, str]:
    return {name: shipped_rules(name).title for name in shipped_games()}


def choices(game: str) -> dict[str, tuple[str, ...]]:
    return choices_in(shipped_rules(game))


def setting_choices(tournament_file: Path) -> dict[str, tuple[str, ...]]:
    with reading(tournament_file) as opened:
        return choices_in(opened.rules)


def choices_in(rules: Rules) -> dict[str, tuple[str, ...]]:
    """The settings that are one of a few words, the present word first."""
    return {
        key: (value, *(other for other in CHOICES[key] if other != value))
        for key, value in rules.settings.items()
        if key in CHOICES
    }


def new_path(folder: Path, name: str) -> Path:
    """Plain letters and a random tail, so that no name is a path, a device of Windows, or taken."""
    stem = "-".join(re.findall("[a-z0-9]+", alphabetical(name)))[:LONGEST_STEM] or "tournament"
    return folder / f"{stem}-{secrets.token_hex(2)}{SUFFIX}"


def create(
    tournament_file: Path,
    game: str,
    name: str,
    *,
    rules_file: bytes | None = None,
    settings: Mapping[str, Any] | None = None,
    rounds: int | None = None,
    language: str = "en",
    date: str = "",
    place: str = "",
    who: str,
) -> Overview:
    """`game` is a name or the path of a rules file, unless `rules_file` is given."""
    try:
        rules = load_rules(game) if rules_file is None else parse_rules(rules_file.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("rules.not-utf8") from None
    tournament = Tournament(
        secrets.token_hex(4), name, rules.name, rules.text, rules.settings, 0, language, iso_date(date), place
    )
    write_new(tournament_file, checked(tournament, settings, rounds), who)
    return overview(tournament_file)


def write_new(tournament_file: Path, tournament: Tournament, who: str) -> None:
    check_no_backup(tournament_file)
    with creating, on_disk(tournament_file):
        if tournament_file.exists():
            raise Refusal("tournament.exists", path=str(tournament_file))
        with new_file(tournament_file) as db:
            edit = Edit(db, who, "create", undoable=False)
            edit.put(TOURNAMENT, 0, tournament)
            edit.put(PLAN, 0, Plan())


def checked(tournament: Tournament, settings: Mapping[str, Any] | None, rounds: int | None) -> Tournament:
    if not tournament.name.strip():
        raise Refusal("tournament.needs-name")
    if tournament.language not in LANGUAGES:
        raise Refusal("tournament.no-such-language", languages=", ".join(LANGUAGES))
    chosen = tournament.settings | dict(settings or {}) | ({} if rounds is None else {"rounds": rounds})
    rules = parse_rules(tournament.rules, chosen)
    return replace(tournament, name=" ".join(tournament.name.split()), settings=rules.settings, rounds=rules.rounds)


def overview(tournament_file: Path) -> Overview:
    with reading(tournament_file) as opened:
        title = "" if opened.loose else opened.rules.title
        rules, version = None if opened.loose else opened.rules, TOURNAMENT.version(opened.db)
        return Overview(tournament_file, opened.tournament, version, title, rules)


def waiting_pages(tournament_file: Path) -> int:
    """Photos that are stored and not read yet. The file is left as it is, even in an older version."""
    with read_only(tournament_file) as db:
        return len(uploads.waiting(db))


def change(
    tournament_file: Path,
    version: int,
    *,
    who: str,
    rounds: int | None = None,
    settings: Mapping[str, Any] | None = None,
    **details: Any,
) -> None:
    """`details` are name, date, place and language. Every sheet is audited again under changed settings."""
    with trial(tournament_file) as changed:
        opened = changed.opened
        before = TOURNAMENT.get(opened.db, 0, version)
        after = checked(replace(before, **details), settings, rounds)
        if after.date != before.date:  # an old file may hold any text, which need not stop another change
            after = replace(after, date=iso_date(after.date))
        if (last := opened.first_open_round - 1) > after.rounds:
            raise Refusal("tournament.round-played", round=last)
        edit = Edit(opened.db, who, "settings")
        edit.put(TOURNAMENT, 0, after)
        opened.put_seating(edit, {round: {} for round in range(after.rounds + 1, before.rounds + 1)})
        method = PLAN.get(opened.db).method
        if after.rounds > before.rounds and method in (Method.ROTATION, Method.FEWEST_REPEATS):
            reseat(opened, edit, method, before.rounds + 1)
