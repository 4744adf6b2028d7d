"""Seasons and leagues: creating one, and choosing its settings and its tournaments."""

import secrets
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from os.path import relpath
from pathlib import Path
from typing import Any

from pipeline.ranking.competition import Competition, CompetitionKind, Fixture, Summary
from pipeline.ranking.season import Season
from pipeline.refusal import Refusal
from pipeline.store import competition_backups
from pipeline.store import competitions as store
from pipeline.store.disk import on_disk
from pipeline.usecases import tournaments
from pipeline.usecases.open_competition import (
    OpenCompetition,
    by_date,
    open_competition,
    stamped_summary,
    stored_season,
)
from pipeline.wording import LANGUAGES, alphabetical

LONGEST_TEXT = 200  # letters of a name or a reason
MOST_MATCH_POINTS = 1000  # either way; chosen, to catch a slip of the hand


def is_competition(path: Path) -> bool:
    return path.suffix == store.SUFFIX


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{store.SUFFIX}"))


def new_path(folder: Path, name: str) -> Path:
    return tournaments.new_path(folder, name).with_suffix(store.SUFFIX)


def listed(folder: Path) -> dict[Path, Competition | Refusal]:
    """Each competition in the folder, or why it cannot be opened."""
    found: dict[Path, Competition | Refusal] = {}
    for path in files_in(folder):
        try:
            with store.transaction(path) as db:
                found[path] = store.load(db)
        except Refusal as refusal:
            found[path] = refusal
    return found


def create(
    path: Path, name: str, form: CompetitionKind, language: str = "en", tournament_files: Sequence[Path] = ()
) -> None:
    if not is_competition(path):
        raise Refusal("competition.ending", path=str(path), ending=store.SUFFIX)
    unsaved(tournament_files, form)  # so that a refused tournament leaves no file
    store.create(path, checked(Competition(name, form, language, key=secrets.token_hex(4))))
    add_tournaments(path, tournament_files)


def tidied(text: str, needed: str) -> str:
    """`needed` is the key of the refusal of an empty text."""
    if not (text := " ".join(text.split())):
        raise Refusal(needed)
    if len(text) > LONGEST_TEXT:
        raise Refusal("tournament.name-too-long", limit=LONGEST_TEXT)
    return text


def checked(competition: Competition) -> Competition:
    if competition.language not in LANGUAGES:
        raise Refusal("tournament.no-such-language", languages=", ".join(LANGUAGES))
    if any(count is not None and count < 1 for count in (competition.best, competition.least)):
        raise Refusal("results.from-one")
    points = competition.match_points
    if points and not (
        len(points) == 3 and MOST_MATCH_POINTS > points[0] >= points[1] >= points[2] > -MOST_MATCH_POINTS
    ):
        raise Refusal("competition.match-points-order")
    return replace(
        competition, name=tidied(competition.name or "", "tournament.needs-name"), match_points=tuple(points)
    )


def change(path: Path, changed: Callable[[Season], Competition]) -> None:
    """The change is worked out from the latest state while others wait, so that none overwrites another."""
    season = open_competition(path).season
    with store.transaction(path, write=True) as db:
        overtaken = store.load(db) != season.competition
        store.save(db, changed(stored_season(db) if overtaken else season))
    competition_backups.back_up(path)


def configure(path: Path, version: int | None = None, **settings: Any) -> None:
    """`settings` are fields of `Competition`. `version` is the one that the form was opened at."""

    def configured(season: Season) -> Competition:
        before = season.competition
        if version not in (None, before.version):
            raise Refusal("competition.changed-meanwhile")
        return checked(replace(before, **settings, version=before.version + 1))

    change(path, configured)


def add_tournaments(path: Path, tournament_files: Sequence[Path]) -> None:
    """One that is there already, or a copy of it, counts once, and is from now on looked for at this path."""
    found = {file: stamped_summary(file) for file in tournament_files}
    with store.transaction(path, write=True) as db:
        season = stored_season(db)
        check_fit([*season.tournaments, *(summary for _, summary in found.values())], season.competition.form)
        fixtures = {fixture.key: fixture for fixture in season.competition.fixtures}
        for file, (stamp, summary) in found.items():
            fixtures[summary.key] = Fixture(summary.key, path_from(path.parent, file))
            store.keep_summary(db, stamp, summary)
        store.save(db, replace(season.competition, fixtures=tuple(fixtures.values())))
    competition_backups.back_up(path)


def path_from(folder: Path, file: Path) -> str:
    try:
        return Path(relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # another drive of Windows
        return str(file.resolve())


def remove_tournament(path: Path, key: str) -> None:
    """The answers about its players stay, for when it is added again."""

    def without(season: Season) -> Competition:
        return replace(season.competition, fixtures=tuple(one for one in season.competition.fixtures if one.key != key))

    change(path, without)


def tournament_named(found: OpenCompetition, text: str) -> str:
    """The key of the tournament with that file, or of the only one with that name."""
    if Path(text).is_file():
        key = tournaments.overview(Path(text)).tournament.key
        keys = [one.key for one in found.season.tournaments if one.key == key]
    else:
        keys = [one.key for one in found.season.tournaments if alphabetical(one.tournament.name) == alphabetical(text)]
        keys = keys or [one.key for one in found.competition.fixtures if Path(one.path).name == Path(text).name]
    if len(keys) != 1:
        raise Refusal("competition.no-such-tournament", name=text)
    return keys[0]


def check_fit(summaries: Sequence[Summary], form: CompetitionKind) -> None:
    if len({(one.tournament.game, one.rankings["players"].scores) for one in summaries}) > 1:
        raise Refusal("tournament.one-game")
    for one in summaries if form is CompetitionKind.LEAGUE else ():
        if "match" not in one.rankings:
            raise Refusal("tournament.no-match", name=one.tournament.name)


def unsaved(tournament_files: Sequence[Path], form: CompetitionKind, language: str = "en", name: str = "") -> Season:
    """A competition of these tournaments, for one look. A copy of a file counts once."""
    summaries = list({summary.key: summary for _, summary in map(stamped_summary, tournament_files)}.values())
    check_fit(summaries, form)
    return Season(Competition(name, form, language), by_date(summaries))


def delete(path: Path) -> None:
    """With its automatic backups. Its tournaments, and what was published, stay."""
    with on_disk(path):
        if (backups := competition_backups.folder_of(path)).exists():
            shutil.rmtree(backups)
        path.unlink(missing_ok=True)
