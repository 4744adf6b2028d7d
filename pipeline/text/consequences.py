"""A change's consequences in the user's language, the same in the dialog and in the terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from pipeline.game import Terms
from pipeline.text import phrases
from pipeline.text.defaults import with_who
from pipeline.tournament.consequences import Consequences, Move, Note, TableRound
from pipeline.wording import say


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]
    harmful: bool = True


def sections(consequences: Consequences, language: str) -> list[Section]:
    """The worst first."""

    def tell(key: str, **context: object) -> str:
        return say(f"changes.{key}", language, **context)

    def round_name(round: int) -> str:
        return phrases.where(round, None, language, Terms(consequences.round_word))

    def table_name(table: int | None) -> str:
        return say("tournament.table", language, number=table) if table else tell("no-seat")

    def notes(listed: Iterable[Note]) -> list[str]:
        def blanks(note: Note) -> dict[str, object]:
            return {name: round_name(value) if name == "when" else value for name, value in note.context.items()}

        return [say(note.key, language, **with_who(blanks(note), language)) for note in listed]

    def tables(listed: Iterable[TableRound]) -> list[str]:
        return [
            f"{round_name(one.round)}{f', {table_name(one.table)}' if one.table else ''}: {', '.join(one.names) or '–'}"
            for one in listed
        ]

    def table_numbers(listed: Sequence[TableRound]) -> list[str]:
        by_round = {round: [one.table for one in group] for round, group in groupby(listed, lambda one: one.round)}
        return [f"{round_name(round)}: {phrases.tables(numbers, language)}" for round, numbers in by_round.items()]

    def move(one: Move) -> str:
        return f"{round_name(one.round)}, {one.name}: {table_name(one.before)} → {table_name(one.after)}"

    found = [
        Section(tell("warnings"), notes(consequences.warnings)),
        Section(tell("lost-results"), tables(consequences.lost_results)),
        Section(tell("changed-results"), tables(consequences.changed_results)),
        Section(tell("in-play"), tables(consequences.in_play)),
        Section(tell("stale-sheets"), table_numbers(consequences.stale_sheets)),
        Section(tell("stale-lists"), [round_name(round) for round in consequences.stale_lists]),
        Section("", notes(consequences.found), harmful=False),
        Section(tell("entered"), [f"{one.number}. {one.described()}" for one in consequences.entered], harmful=False),
        Section(tell("moves"), [move(one) for one in consequences.moves], harmful=False),
    ]
    return [section for section in found if section.lines]
