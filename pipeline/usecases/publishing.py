"""Publishing a tournament's results, and knowing whether a folder still shows them."""

import hashlib
import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import msgspec

from pipeline.publish.folder import Stamp, read_stamp, replace_folder, stamp_file
from pipeline.ranking.model import Results, Revision
from pipeline.refusal import Refusal
from pipeline.store.disk import check_not_open, on_disk
from pipeline.store.facts import REVISIONS, Edit
from pipeline.tournament.missing import open_results
from pipeline.usecases.open_tournament import OpenTournament, reading, writing
from pipeline.usecases.standings import holding_up, results_in, with_hands
from pipeline.usecases.tournaments import SUFFIX

one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Site:
    folder: Path
    when: str
    up_to_date: bool


def site_folder(file: Path) -> Path:
    """Where the dashboard publishes a tournament or a competition."""
    return file.parent / "published" / (file.stem if file.suffix == SUFFIX else file.name.replace(".", "-"))


def publish(tournament_file: Path, folder: Path, *, provisional: bool = False, who: str) -> Results:
    """Final results that differ from the last that were published are a new revision, once their files are written."""
    from pipeline.publish.site import site_files

    with one_at_a_time:
        record_revision_in(folder, tournament_file, who)
        with reading(tournament_file) as opened:
            found = results_in(opened)
            if not provisional and not found.final:
                raise Refusal(
                    "tournament.not-final", count=open_results(found.missing) or len(holding_up(found.missing))
                )
            state = state_of(opened, found)
            found = replace(with_hands(opened, found), final=not provisional)
        revision = None
        if found.final and not is_published(found):
            number = max((one.number for one in found.revisions), default=0) + 1
            revision = Revision(number, found.when, digest_of_results(found))
            found = replace(found, revisions=(*found.revisions, revision))
        write_site(folder, site_files(found), Stamp(found.tournament.key, state, found.when, revision))
        with writing(tournament_file) as opened:
            edit = Edit(opened.db, who, "publish" if found.final else "publish-provisional", undoable=False)
            if revision:
                edit.put(REVISIONS, revision.number, revision)
    return found


def record_revision_in(folder: Path, tournament_file: Path, who: str) -> None:
    """After a crash or a restore, a folder may show a revision that the tournament does not know of. It was
    published, so its number must not be given to other results."""
    stamp = read_stamp(folder)
    if stamp and stamp.revision:
        with writing(tournament_file) as opened:
            if stamp.key == opened.tournament.key and stamp.revision.number not in REVISIONS.all(opened.db):
                Edit(opened.db, who, "publish", undoable=False).put(REVISIONS, stamp.revision.number, stamp.revision)


def write_site(folder: Path, files: Iterable[tuple[str, bytes]], stamp: Stamp) -> None:
    with on_disk(folder):
        for path in folder.glob("*.*"):
            check_not_open(path)
        replace_folder(folder, chain(files, [stamp_file(stamp)]))


def is_published(found: Results) -> bool:
    """Whether these results, with their hands, are those of the latest revision."""
    return bool(found.revisions) and found.revisions[-1].digest == digest_of_results(found)


def digest_of_results(found: Results) -> str:
    """Another language, or another name of the tournament, makes no new revision."""
    lines = {key: sorted(ranking.lines, key=lambda line: line.name) for key, ranking in found.rankings.items()}
    return digest((lines, found.tables))


def state_of(opened: OpenTournament, found: Results) -> str:
    """Changes with anything that a site shows. The sheets' versions stand for their hands, which are slow to load."""
    versions = [opened.tally.sheets[table.sheet].version for table in found.tables if table.sheet]
    return digest((found.tournament, found.entries, found.rankings, found.tables, found.missing, versions))


def digest(data: object) -> str:
    """Every number is taken as a float: a score is 4 when it was just worked out, and 4.0 when it was stored."""
    alike = json.loads(msgspec.json.encode(data), parse_int=float)
    return hashlib.sha256(msgspec.json.encode(alike)).hexdigest()


def results_and_site(tournament_file: Path, folder: Path) -> tuple[Results, Site | None]:
    with reading(tournament_file) as opened:
        found = results_in(opened)
        return found, site_in(folder, opened.tournament.key, state_of(opened, found))


def site_in(folder: Path, key: str, state: str) -> Site | None:
    """`state` is that of the results as they stand. A site with another key is a deleted namesake's."""
    stamp = read_stamp(folder)
    if not (folder / "index.html").is_file() or (stamp and stamp.key != key):
        return None
    return Site(folder, stamp.when if stamp else "", up_to_date=stamp is not None and stamp.state == state)
