"""The judge rules on a player, but the ruling is kept with a sheet's column. These warn where the two would part."""

from collections.abc import Collection, Iterator
from itertools import zip_longest

from pipeline.tournament.consequences import Note
from pipeline.tournament.field import Field
from pipeline.tournament.tallied import TalliedSheet
from pipeline.verdict.record import Act, Placing, Ruling
from pipeline.verdict.result import Result


def given_to(result: Result) -> Iterator[tuple[Ruling, int, float]]:
    """Each ruling with the columns that it gives points to, and those points. One on a line goes with the line."""
    for ruling in result.rulings:
        if ruling.row is None and ruling.act is not Act.AMEND:
            yield from ((ruling, column, points) for column, points in enumerate(ruling.values) if points)


def passing_rulings(sheet: TalliedSheet, placing: Placing, field: Field) -> Iterator[Note]:
    """Those that would go to another player if the sheet were placed so."""
    for index, meeting in enumerate(placing.meetings if sheet.verdict.results else ()):
        result = sheet.result(index)
        players = list(zip_longest(result.players, meeting.players, fillvalue=0))
        for ruling, column, points in given_to(result):
            before, after = players[column]
            if before != after and before in field.displayed:
                names = {"before": field.displayed[before].name, "after": field.displayed[after or 0].name}
                yield Note("rulings.passes-on", {"who": ruling.who, "points": f"{points:+}", **names})


def dropped_penalties(loser: TalliedSheet, lost: Collection[int], kept: TalliedSheet, field: Field) -> Iterator[Note]:
    """Those on the results that one sheet loses to another, unless the other has them too."""

    def penalties(sheet: TalliedSheet, indexes: Collection[int]) -> dict[tuple[int, int, float], Ruling]:
        return {
            (result.round, result.players[column], points): ruling
            for result in map(sheet.result, indexes)
            for ruling, column, points in given_to(result)
            if ruling.act is Act.PENALTY and sheet.placed
        }

    staying = penalties(kept, kept.claimed)
    for (round, player, points), ruling in penalties(loser, lost).items():
        if (round, player, points) not in staying:
            context = {"who": ruling.who, "name": field.displayed[player].name, "points": f"{points:+}"}
            yield Note("rulings.penalty-dropped", context)
