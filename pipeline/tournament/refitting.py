"""Fits a seating to a changed roster, and moves as few others as it can.

| A round that | Others are moved |
| --- | --- |
| has sheets | never, and a table with a sheet takes nobody in |
| is printed | only so that no stand-ins are needed for nothing |
| is neither | also so that a new table is not the same few, with stand-ins, in every round |
"""

from collections.abc import Collection
from dataclasses import dataclass

from pipeline.tournament.byes import refitted_with_byes
from pipeline.tournament.field import Field, RoundsBegun
from pipeline.tournament.model import ANY_STAND_IN, Method, Seating, Tables
from pipeline.tournament.planning import stand_ins_needed
from pipeline.tournament.seating import meetings

STAND_INS_TOGETHER = 100  # chosen: as bad as so many repeated meetings, which is worse than any swap can be


def refitted(before: Field, field: Field, progress: RoundsBegun, method: Method) -> Seating:
    """`field` has the new roster and the seating to start from. A new stand-in's seat holds ANY_STAND_IN."""

    def attendance(of: Field, round: int) -> set[tuple[int, bool]]:
        return {(entry.number, entry.plays(round)) for entry in of.ranked if of.keeps_seat(entry.number, round)}

    newcomers = {  # for each round that the change bears on
        round: sorted(set(field.without_table(round)) - set(before.present(round)))
        for round in field.seating
        if attendance(before, round) != attendance(field, round)
    }
    if field.rules.bye:
        return refitted_with_byes(field, newcomers, progress, method)
    seating = dict(field.seating)
    for round in newcomers:
        tables = field.seating[round]
        leavers = {number for players in tables.values() for number in players if not field.keeps_seat(number, round)}
        if leavers or newcomers[round]:
            others = {other: seated for other, seated in seating.items() if other != round}
            seats = Seats.of(field, tables, leavers, others)
            closed = {table for table in tables if (round, table) in progress.tables_with_sheets}
            for number in newcomers[round]:
                seats.take_in(number, closed, may_grow=round not in progress.begun)
            if round not in progress.begun:
                seats.close_up()
            if round not in progress.begun | progress.printed:
                seats.mix(seats.tables.keys() - tables.keys())
            seating[round] = seats.result()
    return seating


@dataclass
class Seats:
    """One round's tables while they are being changed."""

    field: Field
    tables: dict[int, list[int]]
    stand_ins: set[int]
    met: dict[tuple[int, int], int]  # in the other rounds

    @classmethod
    def of(cls, field: Field, tables: Tables, leavers: Collection[int], other_rounds: Seating) -> "Seats":
        vacated = {
            table: [ANY_STAND_IN if one in leavers else one for one in tables[table]] for table in sorted(tables)
        }
        seats = cls(field, vacated, {ANY_STAND_IN, *field.stand_ins}, meetings(other_rounds))
        for table in vacated:
            seats.drop_spare_stand_ins(table)
        return seats

    def result(self) -> Tables:
        return {table: tuple(players) for table, players in self.tables.items() if self.entrants(table)}

    def entrants(self, table: int) -> list[int]:
        return [one for one in self.tables[table] if one not in self.stand_ins]

    def free_seats(self, table: int) -> list[int]:
        return [seat for seat, one in enumerate(self.tables[table]) if one in self.stand_ins]

    def allows(self, table: int, more: int) -> bool:
        return len(self.tables[table]) + more in self.field.rules.seats

    def drop_spare_stand_ins(self, table: int) -> None:
        while self.free_seats(table) and self.allows(table, -1):
            del self.tables[table][self.free_seats(table)[-1]]

    def cost(self, number: int, table: int, leaving: int | None = None) -> int:
        """Of seating him there, beside all but the one in the seat `leaving`."""
        others = [one for seat, one in enumerate(self.tables[table]) if seat != leaving]
        if number in self.stand_ins:
            return STAND_INS_TOGETHER * sum(one in self.stand_ins for one in others)
        return sum(self.met.get((min(number, one), max(number, one)), 0) for one in others if one not in self.stand_ins)

    def take_in(self, number: int, closed: Collection[int] = (), *, may_grow: bool = True) -> None:
        """In a stand-in's seat, or else at a table that may be larger, or else at a new table."""
        tables = [table for table in self.tables if table not in closed]
        if free := list(filter(self.free_seats, tables)):
            table = min(free, key=lambda table: (-len(self.free_seats(table)), self.cost(number, table)))
            self.tables[table][self.free_seats(table)[0]] = number
        elif roomy := [table for table in tables if may_grow and self.allows(table, 1)]:
            table = min(roomy, key=lambda table: (len(self.tables[table]), self.cost(number, table), -table))
            self.tables[table].append(number)
        else:
            self.tables[max(self.tables, default=0) + 1] = [number, *[ANY_STAND_IN] * (min(self.field.rules.seats) - 1)]

    def close_up(self) -> None:
        """Until no more stand-ins sit than are needed: a larger table gives one up, or the last table is cleared."""
        self.tables = {table: players for table, players in self.tables.items() if self.entrants(table)}
        needed = stand_ins_needed(sum(len(self.entrants(table)) for table in self.tables), self.field.rules)
        most_moves = len(self.tables) * max(self.field.rules.seats)
        for _ in range(most_moves):
            short = list(filter(self.free_seats, self.tables))
            if sum(len(self.free_seats(table)) for table in short) <= needed:
                return
            if large := [table for table in self.tables if self.allows(table, -1)]:
                giver = max(large, key=lambda table: (len(self.tables[table]), table))
                moving = [min(reversed(self.tables[giver]), key=lambda one: self.cost(one, short[0]))]
                self.tables[giver].remove(moving[0])
            else:
                moving = self.entrants(max(self.tables))
                del self.tables[max(self.tables)]
            for number in moving:
                self.take_in(number)

    def mix(self, new_tables: Collection[int]) -> None:
        """At a new table, each who has met the others, or is a second stand-in, makes the swap that helps most."""
        places = [(table, seat) for table in reversed(self.tables) for seat in range(len(self.tables[table]))]
        costs = {(table, seat): self.cost(self.tables[table][seat], table, seat) for table, seat in places}
        for table, seat in places:
            number = self.tables[table][seat]
            if table not in new_tables or not costs[table, seat]:
                continue
            best, best_gain = None, 0
            for other_table, other_seat in places:
                other = self.tables[other_table][other_seat]
                if other_table == table or (number in self.stand_ins and len(self.entrants(other_table)) < 2):
                    continue
                after = self.cost(number, other_table, other_seat) + self.cost(other, table, seat)
                if (gain := costs[table, seat] + costs[other_table, other_seat] - after) > best_gain:
                    best, best_gain = (other_table, other_seat), gain
                    if not after:
                        break
            if best:
                self.tables[table][seat], self.tables[best[0]][best[1]] = self.tables[best[0]][best[1]], number
                for changed in (table, best[0]):
                    costs |= {(changed, at): self.cost(one, changed, at) for at, one in enumerate(self.tables[changed])}
