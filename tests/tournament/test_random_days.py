"""Two people run a random day through the use cases, often from forms that are out of date.

After every step each player has just the points that `ledger.py` gives him. A change from a fresh form must be
applied, and one from a stale form refused, so the test fails if changes are refused or dropped wholesale.
"""

from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Row
from pipeline.text import phrases
from pipeline.tournament.model import Entry
from pipeline.usecases import corrections, history, review, roster, seating, sheets, standings
from pipeline.usecases.totals import enter_totals
from pipeline.usecases.trial import accepting
from pipeline.verdict.record import Act, Ruling
from tests.tournament import ledger
from tests.tournament.club import added, as_csv, tournament
from tests.tournament.ledger import Decision, Paper, Table

HANDS, ROUNDS, STEPS_PER_ROUND = 4, 3, 45
USERS = ("Ann", "Ben")
SETTINGS = {
    "kop-a3d": {"hands": HANDS, "tie_point": "off"},
    "troefcall": {},
    "klaverjas": {"hands": HANDS},
    "zero-sum": {},
}
POINTS = {"kop-a3d": "small", "troefcall": "scored"}


def deal(game, seats, chance):
    """One hand, with a tuple of cells for each player."""
    if game == "klaverjas":
        points = chance.randint(30, 132)
        return [(points, chance.choice([0, 20, 50])), (162 - points, chance.choice([0, 20]))]
    stake = chance.choice([1, 2, 4, 6])
    values = {
        "troefcall": [chance.choice([2, 5, 12]), 0],
        "kop-a3d": chance.choice([[stake, stake, -stake, -stake], [15, -5, -5, -5]]),
        "zero-sum": [stake * (min(seats, 4) - 1), -stake, -stake, -stake, 0][:seats],
    }[game]
    return [(value,) for value in chance.sample(values, seats)]


class Day:
    def __init__(self, folder, game, seed):
        self.game, self.chance, self.unique = game, Random(f"{game} {seed}"), count()
        entries = [Entry(f"Entrant {n}") for n in range(self.chance.randint(9, 14))]
        self.file = tournament(folder, game, entries, "rotation", rounds=ROUNDS, settings=SETTINGS[game])
        self.papers, self.rows, self.changes = {}, {}, Counter()  # by sheet
        self.forms = {user: [] for user in USERS}  # sheet, version, and its changes by then
        self.done = {user: [] for user in USERS}  # change, sheet, before and after
        self.outcomes = Counter()

    @contextmanager
    def refused(self, key):
        with pytest.raises(Refusal) as caught:
            yield
        assert (caught.value.key, bool(phrases.refusal(caught.value))) == (key, True)
        self.outcomes["refused"] += 1

    def seated(self, round):
        return {
            one.table: tuple(entry.number for entry in one.players) for one in seating.listed(self.file, round).tables
        }

    def hand_in(self, round, table, *, slip):
        """A helper sends a table's sheet. A second one of a table has its columns as the first has."""
        known = [
            one for paper in self.papers.values() for one in paper.tables if (one.round, one.table) == (round, table)
        ]
        players = self.seated(round)[table]
        columns = [known[0].players if known else tuple(self.chance.sample(players, len(players)))]
        if self.game == "troefcall" and round == 1 and not known and self.chance.random() < 0.5:
            stays, following = players[0], self.seated(2).get(table, (0,))
            if following[0] == stays and (2, table) not in ledger.counting(self.papers):
                columns.append(following if columns[0][0] == stays else following[::-1])
        dealt = [[deal(self.game, len(players), self.chance) for _ in range(HANDS)] for _ in columns]
        tables = [
            Table(round + later, table, order, tuple(tuple(map(sum, hand)) for hand in hands))
            for later, (order, hands) in enumerate(zip(columns, dealt, strict=True))
        ]
        paper = Paper(tuple(tables), (), self.chance.choice([7, 31]) * slip)
        rows = [Row(Kind.HAND, sum(hand, ())) for hands in dealt for hand in hands]
        rows.append(Row(Kind.TOTAL, self.total_line(paper)))
        names = [roster.names(self.file)[player] for player in columns[0]]
        heads = [head for name in names for head in ((name, "roem") if self.game == "klaverjas" else (name,))]
        receipt = added(self.file, "sheet.csv", as_csv(heads, rows), round=round, table=table, who="helper")
        if not receipt.duplicate:
            before, id = ledger.points(self.papers), receipt.sheets[0].id
            self.papers[id], self.rows[id] = replace(paper, turn=(id, 0)), rows
            assert before.items() <= ledger.points(self.papers).items()

    def total_line(self, paper):
        totals = list(map(sum, zip(*(hand for table in paper.tables for hand in table.hands), strict=True)))
        totals[0] += paper.excess
        return tuple(cell for total in totals for cell in ((total, None) if self.game == "klaverjas" else (total,)))

    def type_totals(self, user, round, table):
        players = self.seated(round)[table]
        totals = tuple(
            map(sum, zip(*(map(sum, deal(self.game, len(players), self.chance)) for _ in range(HANDS)), strict=True))
        )
        if not any((one.round, one.table) == (round, table) for paper in self.papers.values() for one in paper.tables):
            enter_totals(self.file, round, {table: dict(zip(players, totals, strict=True))}, who=user)
            id = max(line.id for line in sheets.listed(self.file))
            typed = Decision("totals", 0, "", totals)
            self.papers[id] = Paper((Table(round, table, players, ()),), (id, 0), decisions=(typed,))

    def plan_change(self, user, id):
        """The call, given the form's version; and what the sheet is after it, or the key of its refusal."""
        paper, chance = self.papers[id], self.chance
        at = chance.randrange(len(paper.tables))
        table, reason = paper.tables[at], f"reason {next(self.unique)}"
        final = paper.of(at, "overrule", "totals")[-1:]

        def rule(act, values=(), hand=None, on=at):
            row = None if hand is None else on * HANDS + hand
            ruling = Ruling(Act(act), reason, row, values, result=on)
            return lambda *form: review.rule(*form, ruling, who=user), paper.deciding(
                Decision(act, on, reason, values, hand)
            )

        fined = chance.randrange(len(table.players))
        aside = replace(paper, aside=not paper.aside, yielded=frozenset())
        plans = [
            rule("penalty", tuple(-3 * (column == fined) for column in range(len(table.players)))),
            rule("overrule", tuple(chance.randint(0, 99) for _ in table.players)),
            (
                lambda *form: corrections.set_aside(*form, not paper.aside, who=user),
                replace(aside, turn=(max(line.id for line in sheets.listed(self.file)), 1, next(self.unique)))
                if paper.aside
                else aside,
            ),
        ]
        if left := set(range(len(table.hands))) - {one.hand for one in paper.of(at, "void")}:
            call, after = rule("void", hand=chance.choice(sorted(left)))
            plans.append((call, "rulings.overruled-already" if final and final[0].values else after))
        if not paper.settled:
            plans += [rule("recomputed", on=len(paper.tables) - 1)] * 2
            plans += [rule("overrule")] * (len(paper.tables) == 1)
        if paper.aside:
            plans = [(call, "rulings.is-set-aside") for call, _ in plans[:2]] + plans[2:3]
        if paper.excess:
            lasting = tuple(
                one for one in paper.decisions if one.act != "recomputed" and (one.values or one.act == "void")
            )
            right = replace(paper, excess=0, decisions=lasting)
            rows = [*self.rows[id][:-1], Row(Kind.TOTAL, self.total_line(right))]
            plans.append((lambda *form: corrections.correct(*form, len(rows) - 1, rows[-1].written, who=user), right))
            plans.append((lambda *form: corrections.retype(*form, rows, who=user), right))
        if paper.decisions and table.hands:
            index = chance.randrange(len(paper.decisions))
            without = replace(paper, decisions=paper.decisions[:index] + paper.decisions[index + 1 :])
            plans.append((lambda *form: review.unrule(*form, index, who=user), without))
        return chance.choice(plans)

    def open_form(self, user):
        id = self.chance.choice(list(self.papers)[-4:])
        self.forms[user].append((id, sheets.view(self.file, id).version, self.changes[id]))

    def submit_form(self, user):
        if not self.forms[user]:
            self.open_form(user)
        id, version, changes = self.forms[user].pop(0)
        call, after = self.plan_change(user, id)
        if (
            refusal := "tournament.changed-meanwhile"
            if changes != self.changes[id]
            else isinstance(after, str) and after
        ):
            with self.refused(refusal):
                call(self.file, id, version)
        else:
            with accepting():
                self.applied(user, call(self.file, id, version), id, after)

    def applied(self, user, change, id, after):
        self.done[user].append((change, id, self.papers[id], after))
        self.papers[id] = after
        self.changes[id] += 1
        self.outcomes["applied"] += 1

    def undo(self, user):
        for change, id, before, after in reversed(self.done[user][-2:]):
            self.done[user].pop()
            if self.papers[id] == after:
                with accepting():
                    history.undo(self.file, change, who=user)
                self.papers[id] = before
                self.changes[id] += 1
                self.outcomes["undone"] += 1
            else:
                with self.refused("tournament.cannot-undo"):
                    history.undo(self.file, change, who=user)

    def choose(self, user):
        if asked := [question for question in review.questions(self.file) if question.ask == "second"]:
            keep, other = self.chance.sample([asked[0].sheet, asked[0].other], 2)
            kept, loser = self.papers[keep], self.papers[other]
            taken = {table.round for at, table in enumerate(kept.tables) if at not in kept.yielded}
            lost = loser.yielded | {at for at, table in enumerate(loser.tables) if table.round in taken}
            after = replace(loser, aside=True) if len(lost) == len(loser.tables) else replace(loser, yielded=lost)
            thirds = [one.sheet for one in asked if one.other == other and self.papers[one.sheet].turn < kept.turn]
            last = (max(line.id for line in sheets.listed(self.file)), 1, next(self.unique))
            with accepting():
                self.applied(user, review.choose(self.file, keep, other, who=user), other, after)
            for third in thirds:
                self.papers[third] = replace(self.papers[third], turn=last)
                self.changes[third] += 1
            if thirds:
                self.done[user].pop()  # the ledger takes back changes to one sheet only

    def change_roster(self, user, round):
        """Whoever is shown that a result would be lost says no."""
        one, other = self.chance.sample([player for table in self.seated(round).values() for player in table], 2)
        start, late = self.chance.randint(round, ROUNDS), Entry(f"Latecomer {next(self.unique)}")
        change = self.chance.choice(
            [
                lambda: roster.enter(self.file, [late], start, who=user),
                lambda: roster.withdraw(self.file, one, start, who=user),
                lambda: roster.miss(self.file, one, start, who=user),
                lambda: roster.substitute(self.file, one, late, start, who=user),
                lambda: seating.swap(self.file, start, one, other, who=user),
                lambda: seating.seat(self.file, "fewest-repeats", from_round=start, who=user),
            ]
        )
        before = self.field()
        try:
            with accepting(lambda shown: not (shown.lost_results or shown.changed_results or shown.in_play)):
                change()
            self.outcomes["reseated"] += self.field() != before
        except Refusal as refusal:
            assert (bool(phrases.refusal(refusal)), self.field()) == (True, before)
        for id, paper in list(self.papers.items()):
            if paper.aside and any(
                set(one.players) != set(self.seated(one.round).get(one.table, ())) for one in paper.tables
            ):
                self.forget(id)

    def forget(self, id):
        """A sheet that was set aside, and whose table has been seated anew, is left alone from then on."""
        del self.papers[id]
        for user in USERS:
            self.forms[user] = [form for form in self.forms[user] if form[0] != id]
            self.done[user] = [change for change in self.done[user] if change[1] != id]

    def field(self):
        return roster.entries(self.file), [self.seated(round) for round in range(1, ROUNDS + 1)]

    def step(self, round):
        user, table = self.chance.choice(USERS), self.chance.choice(list(self.seated(round)))
        steps = [
            (3, lambda: self.hand_in(round, table, slip=self.chance.random() < 0.4)),
            (1, lambda: self.type_totals(user, round, table)),
            (2, lambda: self.change_roster(user, round)),
        ]
        if self.papers:
            steps += [(4, lambda: self.open_form(user)), (8, lambda: self.submit_form(user))]
            steps += [(1, lambda: self.undo(user)), (2, lambda: self.choose(user))]
        self.chance.choices([step for _, step in steps], [weight for weight, _ in steps])[0]()

    def check(self):
        results, expected = standings.results(self.file), ledger.points(self.papers)
        tables = results.tables
        counted = [
            ((one.round, player), own) for one in tables for player, own in zip(one.players, one.points, strict=True)
        ]
        assert sorted(counted) == sorted(expected.items())
        for line in results.players:
            if not results.byes.get(line.number):
                own = sum(points for (_, player), points in expected.items() if player == line.number)
                assert line.scores[POINTS.get(self.game, "points")] == own
        entries, rounds = self.field()
        for round, tables in enumerate(rounds, 1):
            seated = [player for players in tables.values() for player in players]
            assert len(seated) == len(set(seated))
            assert all(entry.plays(round) for entry in entries if entry.number in seated)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 5))])
@pytest.mark.parametrize("game", SETTINGS)
def test_every_point_is_with_its_player_and_every_change_applied_or_refused_aloud(tmp_path, game, seed):
    day = Day(tmp_path, game, seed)
    for round in range(1, ROUNDS + 1):
        for user in USERS:
            day.change_roster(user, round)
        for _ in range(STEPS_PER_ROUND):
            day.step(round)
            day.check()
    assert day.outcomes["applied"] >= 15, day.outcomes
    assert all(day.outcomes[outcome] for outcome in ("refused", "reseated")), day.outcomes
