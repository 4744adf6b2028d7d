"""A tournament's file, open for the length of one use case."""

import gc
import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path

from pipeline.game import Rules, load_rules, parse_rules, recognised_games
from pipeline.refusal import Refusal
from pipeline.store import derived, log
from pipeline.store.database import transaction
from pipeline.store.facts import ENTRIES, ROUNDS, SHEETS, TOURNAMENT, Edit, stored
from pipeline.tournament.field import Field
from pipeline.tournament.model import Method, Seating, Tournament
from pipeline.tournament.planning import planned, with_stand_ins
from pipeline.tournament.seating import repeats
from pipeline.tournament.tallied import TalliedSheet
from pipeline.tournament.tally import Tally, tally
from pipeline.verdict.judge import Verdict, judge
from pipeline.verdict.record import Record, State

shipped_rules = cache(load_rules)
latest: tuple[object, dict[str, object]] = (None, {})  # a state of a file, and the cached properties worked out for it


@lru_cache(maxsize=32)
def own_rules(text: str, settings: str) -> Rules:
    return parse_rules(text, json.loads(settings))


@cache
def code_digest() -> bytes:
    """A hash of the code that judges sheets, so that after an update every sheet is audited again."""
    sources = [
        part
        for name in ("game", "verdict", "verdict/audit", "tournament", "ranking")
        for part in (files("pipeline") / name).iterdir()
    ]
    return hashlib.sha256(b"".join(sorted(part.read_bytes() for part in sources if part.is_file()))).digest()


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Loading a large field makes no garbage, and looking for some all the while would nearly double its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class OpenTournament:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.judged: dict[tuple[str, bytes | None], Verdict] = {}  # in this transaction, by stamp and stored sheet

    @cached_property
    def tournament(self) -> Tournament:
        return TOURNAMENT.get(self.db)

    @property
    def loose(self) -> bool:
        return not self.tournament.game

    @cached_property
    def rules(self) -> Rules:
        if self.loose:
            raise Refusal("tournament.needs-tournament")
        return own_rules(self.tournament.rules, json.dumps(self.tournament.settings))

    def games(self, game: str = "") -> list[Rules]:
        """Those that a sheet here can be of."""
        if not self.loose:
            return [self.rules]
        return [shipped_rules(game)] if game else recognised_games()

    def rules_of(self, record: Record) -> Rules | None:
        return self.games(record.game)[0] if record.game or not self.loose else None

    @cached_property
    def field(self) -> Field:
        return Field(self.tournament, self.rules, ENTRIES.all(self.db), ROUNDS.all(self.db))

    @cached_property
    def stamp(self) -> str:
        rules = json.dumps([self.tournament.rules, self.tournament.settings])
        return hashlib.sha256(code_digest() + rules.encode()).hexdigest()[:16]

    def judge(self, record: Record) -> Verdict:
        return judge(record, self.rules_of(record), lone=self.loose)

    def judge_stored(self, sheet: int) -> Verdict:
        """A change needs the verdict both to tell its consequences and to store it, and works it out once."""
        key = self.stamp, stored(self.db, SHEETS.kind, sheet)
        if key not in self.judged:
            self.judged[key] = self.judge(SHEETS.get(self.db, sheet))
        return self.judged[key]

    @cached_property
    @without_garbage_collection()
    def tally(self) -> Tally:
        sheets = [
            TalliedSheet.alone(id, version, verdict or self.judge_stored(id))
            for id, version, verdict in derived.verdicts(self.db, self.stamp)
        ]
        return Tally({sheet.id: sheet for sheet in sheets}, []) if self.loose else tally(sheets, self.field)

    def rounds_with_sheets(self, player: int | None = None) -> set[int]:
        return {
            meeting.round
            for sheet in self.tally.sheets.values()
            if sheet.placed and sheet.state is not State.SET_ASIDE
            for meeting in sheet.placing.meetings
            if meeting.round and (player is None or player in meeting.players)
        }

    @property
    def first_open_round(self) -> int:
        return max(self.rounds_with_sheets(), default=0) + 1

    @cached_property
    def offer(self) -> dict[str, int]:
        field = with_stand_ins(self.field, ENTRIES.next_key(self.db))
        return {
            method.value: repeats(field.seating | planned(field, method, self.first_open_round), field.stand_ins)
            for method in (Method.ROTATION, Method.FEWEST_REPEATS)
        }

    def check_round(self, round: int) -> None:
        if round not in self.field.rounds:
            raise Refusal("tournament.no-such-round", rounds=self.tournament.rounds)

    def put_seating(self, edit: Edit, seating: Seating) -> None:
        """Rounds that are not named stay; one with no tables has no seating."""
        for round, tables in seating.items():
            edit.put(ROUNDS, round, tables or None)

    def again(self) -> "OpenTournament":
        """To see what has been written since."""
        opened = OpenTournament(self.db)
        opened.judged = self.judged
        return opened


def state_of(opened: OpenTournament, tournament_file: Path) -> object:
    return tournament_file.resolve(), log.last_line(opened.db)


def recall(opened: OpenTournament, state: object) -> None:
    known, worked_out = latest
    if known == state:
        vars(opened).update(worked_out)


def remember(opened: OpenTournament, state: object) -> None:
    """A page asks several things of one state, so what was worked out for the latest is kept until the log moves."""
    global latest
    if "tally" in vars(opened):
        worked_out = {name: value for name, value in vars(opened).items() if name not in ("db", "judged")}
        latest = (state, worked_out)


@contextmanager
def reading(tournament_file: Path) -> Iterator[OpenTournament]:
    with transaction(tournament_file) as db:
        opened = OpenTournament(db)
        state = state_of(opened, tournament_file)
        recall(opened, state)
        yield opened
        remember(opened, state)


@contextmanager
def writing(tournament_file: Path) -> Iterator[OpenTournament]:
    """Every changed sheet is audited before anything is committed, so one that cannot be is never stored."""
    with transaction(tournament_file, write=True) as db:
        opened = OpenTournament(db)
        yield opened
        after = opened.again()
        for id, version in derived.stale(db, after.stamp):
            derived.keep(db, id, version, after.stamp, after.judge_stored(id))
