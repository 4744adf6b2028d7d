"""What a change does beyond what was asked for: who is moved, which results stop counting, which prints go stale."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pipeline.tournament.field import Field, RoundsBegun
from pipeline.tournament.model import Entry, Printed
from pipeline.verdict.result import Result


@dataclass(frozen=True)
class Note:
    """A message's key and its blanks."""

    key: str
    context: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Move:
    round: int
    name: str
    before: int | None  # a table; None is no seat
    after: int | None


@dataclass(frozen=True)
class TableRound:
    round: int
    table: int
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Consequences:
    round_word: str = "round"  # what the game calls a round
    found: tuple[Note, ...] = ()  # what the person should see first, such as what an import found and left out
    warnings: tuple[Note, ...] = ()  # what is lost in a way that only the use case knows
    entered: tuple[Entry, ...] = ()  # by an import
    lost_results: tuple[TableRound, ...] = ()
    changed_results: tuple[TableRound, ...] = ()
    moves: tuple[Move, ...] = ()  # of others than those whom the change is about
    in_play: tuple[TableRound, ...] = ()  # tables that change in a round that has sheets already
    stale_sheets: tuple[TableRound, ...] = ()
    stale_lists: tuple[int, ...] = ()  # rounds

    @property
    def harmful(self) -> bool:
        """Whether something is lost, so that even a command stops and asks."""
        lost = (self.lost_results, self.changed_results, self.stale_sheets, self.stale_lists)
        return any((self.warnings, self.in_play, *lost))

    @property
    def more_than_asked(self) -> bool:
        return self.harmful or bool(self.found or self.moves)


@dataclass(frozen=True)
class Snapshot:
    """A tournament just before or just after a change."""

    field: Field
    results: Sequence[Result]
    progress: RoundsBegun
    printed: Mapping[int, Printed]  # by round

    def whose(self, result: Result) -> tuple[int, tuple[int, ...]]:
        return result.round, self.field.entrants_at({result.table: result.players})[result.table]

    def stale_sheets(self) -> set[tuple[int, int]]:
        """Tables with no sheet in yet, whose printed one names other players or is missing among the rest."""
        stale = set()
        for round, printed in self.printed.items():
            tables = self.field.seating.get(round, {})
            for table in printed.sheets.keys() | tables.keys() if printed.sheets and round in self.field.rounds else ():
                same_players = set(printed.sheets.get(table, ())) == set(tables.get(table, ()))
                if table not in tables and round in self.progress.begun:
                    continue  # nobody sat down there
                if not same_players or printed.hands != self.field.rules.hands_per_result:
                    stale.add((round, table))
        return stale.difference(self.progress.tables_with_sheets)

    def stale_lists(self) -> set[int]:
        """Rounds that are not over, and whose printed list is not their seating."""
        return {
            round
            for round, printed in self.printed.items()
            if printed.lists and round in self.field.rounds and printed.lists != self.field.seating.get(round)
            if any((round, table) not in self.progress.tables_with_sheets for table in printed.lists)
        }


def compare(before: Snapshot, after: Snapshot, about: Collection[int]) -> Consequences:
    """`about` are the start numbers of those who are meant to move."""
    counted = {after.whose(result): result for result in after.results}
    lost, changed = [], []
    for result in before.results:
        now = counted.get(before.whose(result))
        named = TableRound(
            result.round, result.table, tuple(before.field.displayed[one].name for one in result.players)
        )
        if now is None:
            lost.append(named)
        elif now.scores != result.scores:
            changed.append(named)
    reseated = set(changed_tables(before.field, after.field))
    reseated_rounds = {round for round, _ in reseated}
    rounds_in_play = before.progress.begun.intersection(before.field.seating)
    # What was stale already counts again only where this change adds to it.
    stale_sheets = after.stale_sheets() - (before.stale_sheets() - reseated)
    return Consequences(
        round_word=after.field.rules.terms.round,
        lost_results=tuple(lost),
        changed_results=tuple(changed),
        moves=tuple(moves(before.field, after.field, about)),
        in_play=tuple(seated_at(after.field, *place) for place in sorted(reseated) if place[0] in rounds_in_play),
        stale_sheets=tuple(TableRound(*place) for place in sorted(stale_sheets)),
        stale_lists=tuple(sorted(after.stale_lists() & reseated_rounds)),
    )


def changed_tables(before: Field, after: Field) -> Iterator[tuple[int, int]]:
    for round in before.seating.keys() | after.seating.keys():
        old, new = (field.entrants_at(field.seating.get(round, {})) for field in (before, after))
        yield from ((round, table) for table in old.keys() | new.keys() if old.get(table) != new.get(table))


def seated_at(field: Field, round: int, table: int) -> TableRound:
    return TableRound(
        round, table, tuple(field.displayed[one].name for one in field.seating.get(round, {}).get(table, ()))
    )


def moves(before: Field, after: Field, about: Collection[int]) -> Iterator[Move]:
    others = [entry.number for entry in after.ranked if entry.number in before.entries and entry.number not in about]
    for round in sorted(before.seating.keys() & set(after.rounds)):
        for number in others:
            old, new = before.table_of.get((round, number)), after.table_of.get((round, number))
            if old != new:
                yield Move(round, after.displayed[number].name, old, new)
