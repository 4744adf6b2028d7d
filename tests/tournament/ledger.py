"""A tally of a day that shares no code with the product: what each sheet says, what was ruled, and who gets what."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Table:
    round: int
    table: int
    players: tuple
    hands: tuple  # each with a value for each player


@dataclass(frozen=True)
class Decision:
    act: str
    table: int  # which of the sheet's
    reason: str  # never the same twice
    values: tuple = ()
    hand: int | None = None


@dataclass(frozen=True)
class Paper:
    tables: tuple
    turn: tuple  # of two that claim one table, the lower counts
    excess: int = 0  # by which the first player's written total is too high
    decisions: tuple = ()
    aside: bool = False
    yielded: frozenset = frozenset()

    def of(self, table, *acts):
        return [one for one in self.decisions if one.table == table and one.act in acts]

    @property
    def settled(self):
        return not self.excess or bool(self.of(len(self.tables) - 1, "recomputed", "overrule"))

    def points(self, at):
        table, overruled = self.tables[at], self.of(at, "overrule", "totals")
        if overruled and overruled[-1].values:
            lines = [overruled[-1].values]
        else:
            void = {one.hand for one in self.of(at, "void")}
            lines = [hand for number, hand in enumerate(table.hands) if number not in void]
            lines.append((self.excess if overruled else 0, *[0] * (len(table.players) - 1)))
        lines += [one.values for one in self.of(at, "penalty")]
        return dict(zip(table.players, map(sum, zip(*lines, strict=True)), strict=True))

    def deciding(self, decision):
        return replace(self, decisions=(*self.decisions, decision))


def counting(papers):
    """By round and table: the sheet's id and which of its tables. The first to claim a table keeps it."""
    holders = {}
    for id, paper in sorted(papers.items(), key=lambda item: item[1].turn):
        for at, table in enumerate(() if paper.aside else paper.tables):
            if at not in paper.yielded:
                first = papers[holders.setdefault((table.round, table.table), (id, at))[0]]
                # An evening's sheet and a single set's do not wait for each other.
                if paper.settled and not first.settled and len(paper.tables) != len(first.tables):
                    holders[table.round, table.table] = (id, at)
    return {place: (id, at) for place, (id, at) in holders.items() if papers[id].settled}


def points(papers):
    """By round and start number."""
    return {
        (round, player): own
        for (round, _), (id, at) in counting(papers).items()
        for player, own in papers[id].points(at).items()
    }
