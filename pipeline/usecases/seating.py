"""Seating a tournament.

A `version` is the seating's when the page was drawn. The change is refused if somebody else has saved since.
"""

import secrets
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.store.facts import ENTRIES, PLAN, ROUNDS, Edit
from pipeline.tournament.consequences import Note
from pipeline.tournament.field import Field
from pipeline.tournament.model import ANY_STAND_IN, STAND_IN, Method, Plan, Seating
from pipeline.tournament.planning import planned, with_enough_stand_ins, with_stand_ins
from pipeline.tournament.seating import renumbered, repeats
from pipeline.tournament.seating_list import SeatingList, seating_list
from pipeline.tournament.swiss import by_standings
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.trial import progress_of, trial

DRAW_NUMBERS = 1_000_000  # few enough digits to copy from a screen


def listed(tournament_file: Path, round: int | None = None) -> SeatingList:
    with reading(tournament_file) as opened:
        if round is not None:
            opened.check_round(round)
        return seating_list(opened.field, round)


def plan(tournament_file: Path) -> Plan:
    """How the seating was made, with the seed of its draw."""
    with reading(tournament_file) as opened:
        return PLAN.get(opened.db)


def version(tournament_file: Path) -> int:
    with reading(tournament_file) as opened:
        return _version(opened)


def first_open_round(tournament_file: Path) -> int:
    """The first that has no sheets, which may be one past the last."""
    with reading(tournament_file) as opened:
        return opened.first_open_round


def round_in_play(tournament_file: Path) -> int:
    """The latest that has sheets, or the next if that one is complete and the next is printed. Round 1 at least."""
    with reading(tournament_file) as opened:
        progress, round = progress_of(opened), opened.first_open_round - 1
        complete = all((round, table) in progress.tables_with_sheets for table in opened.field.seating.get(round, ()))
        return max(1, round + (complete and round + 1 in progress.printed))


def offer(tournament_file: Path) -> dict[str, int]:
    """How often players would meet again by each method, in the rounds that can still be seated."""
    with reading(tournament_file) as opened:
        return dict(opened.offer)


def seat(
    tournament_file: Path,
    method: str = "rotation",
    *,
    draw: bool = False,
    seed: int | None = None,
    from_round: int = 1,
    version: int | None = None,
    who: str,
) -> None:
    """A draw's seed is recorded; given again, it repeats the draw."""
    if draw and seed is None:
        seed = new_seed()
    with trial(tournament_file) as change:
        opened = change.opened
        _check_seatable(opened, opened.field.rounds[from_round - 1 :], from_round, version, method != Method.NONE)
        change.about.update(opened.field.entries)
        edit = Edit(opened.db, who, "seat" if seed is None else "draw")
        edit.put(PLAN, 0, replace(PLAN.get(opened.db), method=Method(method), seed=seed))
        reseat(opened, edit, Method(method), from_round, seed)


def new_seed() -> int:
    return secrets.randbelow(DRAW_NUMBERS)


def seat_by_standings(
    tournament_file: Path, round: int, *, avoid_repeats: bool = False, version: int | None = None, who: str
) -> int:
    """One round; the later ones keep their seating until their turn. Returns how many in it have met before."""
    from pipeline.usecases.standings import results_in

    with trial(tournament_file) as change:
        opened = change.opened
        _check_seatable(opened, [round], round, version)
        if opened.field.sides:
            raise Refusal("seating.club-match")
        results = opened.tally.results
        if not any(result.round < round for result in results):
            raise Refusal("seating.no-standings")
        counted = {(result.round, player) for result in results for player in result.players}
        for earlier in range(1, round):
            seated = opened.field.seating.get(earlier)
            playing = [
                one for one in opened.field.present(earlier) if not seated or (earlier, one) in opened.field.table_of
            ]
            if lacking := sum((earlier, one) not in counted for one in playing):
                change.found.append(Note("seating.results-lacking", {"when": earlier, "count": lacking}))
        change.about.update(opened.field.entries)
        edit = Edit(opened.db, who, "seat")
        edit.put(PLAN, 0, replace(PLAN.get(opened.db), method=Method.STANDINGS, avoid_repeats=avoid_repeats))
        field = _with_stand_ins_stored(opened, edit)
        best_first = [line.number for line in results_in(opened).players]
        tables = by_standings(field, round, best_first, avoid_repeats=avoid_repeats)
        opened.put_seating(edit, {round: tables})
        played = {earlier: seated for earlier, seated in field.seating.items() if earlier < round}
        return repeats(played | {round: tables}, field.stand_ins) - repeats(played, field.stand_ins)


def swap(
    tournament_file: Path, round: int, a: int, b: int, *, onwards: bool = False, version: int | None = None, who: str
) -> None:
    with trial(tournament_file) as change:
        opened, field = change.opened, change.opened.field
        opened.check_round(round)
        _check_version(opened, version)
        if a == b or not {a, b} <= field.entries.keys():
            raise Refusal("tournament.pick-players", columns=2)
        rounds = set(field.rounds[round - 1 :] if onwards else [round])
        for player in (a, b):
            if not field.entries[player].plays(round):
                raise Refusal("tournament.not-playing", name=field.displayed[player].name, round=round)
            rounds = set(filter(field.entries[player].plays, rounds))
            if played := rounds & opened.rounds_with_sheets(player):
                raise Refusal("tournament.has-results", name=field.displayed[player].name, round=max(played))
        # A stand-in who has no seat in a round has none to give.
        stand_ins = [player for player in (a, b) if field.entries[player].stand_in]
        rounds = {later for later in rounds if all((later, player) in field.table_of for player in stand_ins)}
        change.about.update((a, b))
        opened.put_seating(Edit(opened.db, who, "swap"), renumbered(field.seating, {a: b, b: a}, rounds))


def reseat(opened: OpenTournament, edit: Edit, method: Method, from_round: int, seed: int | None = None) -> None:
    if method is Method.NONE:
        opened.put_seating(edit, {round: {} for round in opened.field.rounds[from_round - 1 :]})
    else:
        opened.put_seating(edit, planned(_with_stand_ins_stored(opened, edit), method, from_round, seed))


def store_seating(opened: OpenTournament, edit: Edit, seating: Seating) -> None:
    """Each ANY_STAND_IN becomes a stand-in who has no seat in that round, or else a new one."""
    field = opened.again().field
    seats = [[one for players in tables.values() for one in players] for tables in seating.values()]
    most = max((sum(one == ANY_STAND_IN or one in field.stand_ins for one in seated) for seated in seats), default=0)
    field = _stored(with_enough_stand_ins(field, most, ENTRIES.next_key(opened.db)), edit)
    for (round, tables), seated in zip(seating.items(), seats, strict=True):
        free = (number for number in field.stand_ins if number not in seated)
        filled = {table: tuple(one or next(free) for one in players) for table, players in tables.items()}
        opened.put_seating(edit, {round: filled})


def one_named(field: Field, text: str) -> int:
    numbers = field.named(text)
    if len(numbers) != 1:
        raise Refusal("tournament.namesakes" if numbers else "tournament.no-such-player", name=text)
    return min(numbers)


def _check_version(opened: OpenTournament, seen: int | None) -> None:
    if seen is not None and seen != _version(opened):
        raise Refusal("seating.changed-meanwhile")


def check_unplayed(opened: OpenTournament, rounds: Collection[int]) -> None:
    if played := opened.rounds_with_sheets().intersection(rounds):
        raise Refusal("tournament.round-played", round=max(played))


def _version(opened: OpenTournament) -> int:
    return max(ROUNDS.version(opened.db, round) for round in opened.field.rounds)


def _check_seatable(
    opened: OpenTournament, rounds: Collection[int], first: int, seen: int | None, seated: bool = True
) -> None:
    opened.check_round(first)
    _check_version(opened, seen)
    check_unplayed(opened, rounds)
    if seated and len(opened.field.present(first)) < (min(opened.rules.seats) if opened.rules.bye else 2):
        raise Refusal("tournament.too-few-players")


def _with_stand_ins_stored(opened: OpenTournament, edit: Edit) -> Field:
    return _stored(with_stand_ins(opened.again().field, ENTRIES.next_key(opened.db)), edit)


def _stored(field: Field, edit: Edit) -> Field:
    for number in field.stand_ins:
        edit.put(ENTRIES, number, replace(STAND_IN, number=number))
    return field
