"""Results: live, for one player, over a season, and published."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from pipeline.game import Rules
from pipeline.ranking import standings
from pipeline.refusal import Refusal
from pipeline.store import uploads
from pipeline.store.disk import on_disk
from pipeline.store.facts import REVISIONS, SHEETS, Edit, now
from pipeline.tournament.missing import missing
from pipeline.tournament.results import Missing, Results, Revision, Standing, TableResult
from pipeline.usecases.opened import Opened, reading, writing
from pipeline.verdict.judge import lines


def results(tournament_file: Path, hands: bool = False) -> Results:
    with reading(tournament_file) as opened:
        field, tables = opened.field, opened.tally.tables
        lacking = missing(opened.tally, field)
        if uploads.waiting(opened.db, 1):
            lacking.append(Missing(None, None, "reading"))
        ranked = standings.rankings(field, tables)
        return Results(
            field.tournament,
            field.by_sets,
            field.shown,
            ranked["players"],
            ranked["pairs"],
            ranked["teams"],
            ranked["match"],
            ranked["baunies"],
            tables=tuple(with_hands(opened, table) for table in tables) if hands else tuple(tables),
            missing=tuple(lacking),
            final=all(one.why == "fifteen" for one in lacking),  # an unmarked 15 changes no result
            revisions=tuple(REVISIONS.all(opened.db).values()),
            when=now(),
        )


def with_hands(opened: Opened, table: TableResult) -> TableResult:
    if not table.sheet:
        return table
    shown = lines(SHEETS.get(opened.db, table.sheet), opened.rules)
    sheet = opened.tally.sheets[table.sheet]
    if len(sheet.verdict.shares) == 1 or not shown:
        return replace(table, lines=tuple(shown))
    # One set of many: its games, and the sums under them.
    at = next(
        at for at, one in enumerate(sheet.placing.meetings) if (one.round, one.players) == (table.round, table.players)
    )
    starts = [share.rows[0] if share.rows else 0 for share in sheet.verdict.shares] + [len(shown)]
    own = [line for line in shown[starts[at] : starts[at + 1]] if line.kind == "hand"]
    rulings = [
        ruling if ruling.row is None else replace(ruling, row=ruling.row - starts[at]) for ruling in table.rulings
    ]
    rulings = [ruling if ruling.row in range(len(own)) else replace(ruling, row=None) for ruling in rulings]
    return replace(table, lines=tuple(own), rulings=tuple(rulings))


def publish(tournament_file: Path, folder: Path, *, provisional: bool = False, who: str) -> Results:
    """Final results that differ from the last that were published are a new revision."""
    from pipeline.publish.site import write_site

    found = results(tournament_file, hands=True)
    if not provisional and not found.final:
        raise Refusal("tournament.not-final", count=sum(one.why != "fifteen" for one in found.missing))
    facts = (found.tournament, found.entries, found.players, found.baunies, found.tables)
    digest = hashlib.sha256(msgspec.json.encode(facts)).hexdigest()
    # The number is taken first: after a crash it is better skipped than given to two different results.
    with writing(tournament_file) as opened:
        revisions = list(REVISIONS.all(opened.db).values())
        new = not provisional and (not revisions or revisions[-1].digest != digest)
        edit = Edit(opened.db, who, "publish-provisional" if provisional else "publish", undoable=False)
        if new:
            revisions.append(Revision(len(revisions) + 1, found.when, digest))
            edit.put(REVISIONS, len(revisions), revisions[-1])
    found = replace(found, final=not provisional, revisions=tuple(revisions))
    try:
        with on_disk(folder):
            write_site(found, folder)
    except Refusal:
        with writing(tournament_file) as opened:
            edit = Edit(opened.db, who, "publish-failed", undoable=False)
            if new:
                edit.put(REVISIONS, len(revisions), None)
        raise
    return found


def of_one_game(tournament_files: Sequence[Path]) -> tuple[list[Results], Rules]:
    found = {one.tournament.key: one for one in map(results, tournament_files)}  # a copy of a file counts once
    if len({one.tournament.game for one in found.values()}) != 1:
        raise Refusal("tournament.one-game")
    with reading(tournament_files[0]) as opened:
        return list(found.values()), opened.rules


def season(tournament_files: Sequence[Path], best: int | None = None) -> list[Standing]:
    return list(standings.season(*of_one_game(tournament_files), best))


def league(tournament_files: Sequence[Path]) -> list[Standing]:
    matches, rules = of_one_game(tournament_files)
    for match in matches:
        if not match.match or not rules.match_points:
            raise Refusal("tournament.no-match", name=match.tournament.name)
    return list(standings.league([match for match in matches if match.tables] or matches, rules))
