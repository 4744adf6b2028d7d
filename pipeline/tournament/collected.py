"""The sheets that have been placed so far, which narrow down whose the next one can be."""

from collections import defaultdict

from pipeline.tournament.evidence import Evidence, Totals
from pipeline.tournament.field import Field
from pipeline.verdict.record import Meeting


class Collected:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.totals: dict[int, dict[int | None, Totals]] = defaultdict(dict)  # by round and entrant
        self.likely: dict[tuple[int, int], Totals] = {}  # by round and entrant, of sheets that are asked about
        self.round = 1  # that is being collected: the latest with a sheet, or the next once it has all of them

    def add(self, meetings: tuple[Meeting, ...], sheet: Evidence) -> None:
        for index, meeting in enumerate(meetings):
            round = meeting.round or 0
            for entrant in meeting.players:
                self.totals[round].setdefault(entrant, sheet.totals_of(index))
            if round >= self.round:
                self.round = min(round + self.is_complete(round), len(self.field.rounds))

    def add_likely(self, meeting: Meeting, sheet: Evidence) -> None:
        for entrant in filter(None, meeting.players):
            self.likely.setdefault((meeting.round or 0, entrant), sheet.totals_of())

    def is_likely_elsewhere(self, round: int, entrant: int, totals: Totals) -> bool:
        """Whether another sheet, in doubt for now, seems to show the entrant at his own table."""
        return self.likely.get((round, entrant), totals) != totals

    def is_complete(self, round: int) -> bool:
        if tables := self.field.seating.get(round):
            return all(seated[0] in self.totals[round] for seated in tables.values())
        playing = sum(entry.plays(round) for entry in self.field.ranked)
        return playing - len(self.totals[round]) < min(self.field.rules.seats)

    def is_free(self, meeting: Meeting) -> bool:
        return self.totals[meeting.round or 0].keys().isdisjoint(meeting.players)

    def is_elsewhere(self, round: int, entrant: int, totals: Totals) -> bool:
        """Whether the entrant has a result in that round that is not this one."""
        return self.totals[round].get(entrant, totals) != totals

    def is_repeat(self, round: int, entrant: int | None, totals: Totals) -> bool:
        return self.totals[round].get(entrant) == totals
