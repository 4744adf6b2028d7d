"""Opening a season or a league: finding its tournaments, and taking a new summary of each that has changed."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.ranking.competition import Competition, Fixture, Summary, summary_of
from pipeline.ranking.season import Season
from pipeline.refusal import Refusal
from pipeline.store import competitions as store
from pipeline.store import log, uploads
from pipeline.usecases import tournaments
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.publishing import digest
from pipeline.usecases.standings import chosen_prizes, results_in


@dataclass(frozen=True)
class OpenCompetition:
    path: Path
    season: Season
    files: Mapping[str, Path]  # by the tournament's key. One that is gone or cannot be opened counts as last seen
    stamps: Sequence[str] = ()  # of its tournaments' states

    @property
    def competition(self) -> Competition:
        return self.season.competition

    @property
    def state(self) -> str:
        """Changes with the competition, and with any of its tournaments."""
        return digest((self.competition, self.stamps))


latest: OpenCompetition | None = None  # that was opened


def open_competition(path: Path) -> OpenCompetition:
    """Only a tournament that has changed since its summary was taken is worked out again. The season itself is kept
    until anything changes, since every page of it asks for the same members and rankings."""
    global latest
    with store.transaction(path) as db:
        competition, stamps = store.load(db), store.stamps(db)
    files, fresh = {}, {}
    for fixture in competition.fixtures:
        for file in places_of(fixture, path.parent):
            with suppress(Refusal), reading(file) as tournament:
                if tournament.tournament.key == fixture.key:
                    if (stamp := stamp_of(tournament)) != stamps[fixture.key]:
                        fresh[fixture.key], stamps[fixture.key] = summary_in(tournament), stamp
                    files[fixture.key] = file
                    break
    if fresh:
        with suppress(Refusal), store.transaction(path, write=True) as db:  # a read-only disk can still show it
            for key, summary in fresh.items():
                store.keep_summary(db, stamps[key], summary)
    own_stamps, known = [stamps[fixture.key] for fixture in competition.fixtures], latest
    if known and (known.competition, known.stamps) == (competition, own_stamps):
        return replace(known, path=path, files=files)
    with store.transaction(path) as db:
        latest = found = OpenCompetition(path, season_of(competition, store.summaries(db) | fresh), files, own_stamps)
    return found


def places_of(fixture: Fixture, folder: Path) -> Iterator[Path]:
    """Where it was when it was added, and then, in case it was renamed or moved, the files beside that and beside
    the competition."""
    last_seen = folder / fixture.path
    yield last_seen
    yield from dict.fromkeys([*tournaments.files_in(last_seen.parent), *tournaments.files_in(folder)])


def stored_season(db: sqlite3.Connection) -> Season:
    return season_of(store.load(db), store.summaries(db))


def season_of(competition: Competition, summaries: Mapping[str, Summary]) -> Season:
    return Season(competition, by_date([summaries[fixture.key] for fixture in competition.fixtures]))


def by_date(summaries: Sequence[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda one: one.tournament.date)


def stamped_summary(tournament_file: Path) -> tuple[str, Summary]:
    with reading(tournament_file) as tournament:
        return stamp_of(tournament), summary_in(tournament)


def summary_in(tournament: OpenTournament) -> Summary:
    """With the clubs' ranking, which a season may want although the tournament does not publish it."""
    return summary_of(results_in(tournament, replace(chosen_prizes(tournament), clubs=True, columns=())))


def stamp_of(tournament: OpenTournament) -> str:
    return digest((tournament.stamp, log.last_line(tournament.db), bool(uploads.waiting(tournament.db, 1))))
