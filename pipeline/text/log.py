"""A change's before and after, in the user's language."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from pipeline.game.rules import Terms
from pipeline.ranking.model import Prizes, Revision
from pipeline.sheet import Kind, Row
from pipeline.text import phrases
from pipeline.tournament.model import Entry, Plan, Tournament
from pipeline.verdict.record import Meeting, Record, Ruling
from pipeline.wording import LANGUAGES, messages, number, say

LONGEST = 400  # letters of a before or an after


@dataclass(frozen=True)
class Change:
    """A line of the log. `what` is worded by `tournament.did-<what>`."""

    id: int
    when: str
    who: str
    what: str
    sheet: int | None
    before: str
    after: str
    undoable: bool


@dataclass(frozen=True)
class LogWording:
    language: str
    names: Mapping[int, str]  # by start number
    terms: Terms
    hands_per_result: int | None = None  # only where a sheet may hold several results

    def before_and_after(self, facts: Sequence[tuple[int, Any, Any]]) -> tuple[str, str]:
        """Each fact is told as a list of statements, and those that hold on both sides are left out."""
        before: list[str] = []
        after: list[str] = []
        for key, old, new in facts:
            was, became = Counter(self.statements(key, old)), Counter(self.statements(key, new))
            before += (was - became).elements()
            after += (became - was).elements()
            if isinstance(old, Record) and isinstance(new, Record):
                old_rows, new_rows = self.changed_rows(old.paper.rows, new.paper.rows)
                before += old_rows
                after += new_rows
        return "; ".join(before)[:LONGEST], "; ".join(after)[:LONGEST]

    def tell(self, key: str, **context: Any) -> str:
        return say(f"tournament.log-{key}", self.language, **context)

    def statements(self, key: int, fact: object) -> Iterator[str]:
        match fact:
            case Tournament():
                yield from self.of_tournament(fact)
            case Plan():
                yield self.tell(fact.method) + ("" if fact.seed is None else self.tell("seed", seed=fact.seed))
            case Entry():
                yield self.of_entry(fact)
            case Record():
                yield from self.of_sheet(fact)
            case Prizes():
                yield from fact.columns
                if fact.clubs:
                    yield say("results.title-clubs", self.language)
                if fact.team_best:
                    yield say("results.best-members", self.language, count=fact.team_best).rstrip(".")
            case Revision():
                yield f"{say('results.revision', self.language)} {fact.number}"
            case dict():  # the tables of the round `key`
                yield from (self.of_meeting(Meeting(key, table, players)) for table, players in fact.items())

    def of_tournament(self, tournament: Tournament) -> Iterator[str]:
        yield from filter(None, (tournament.name, tournament.date, tournament.place, LANGUAGES[tournament.language]))
        known = messages(self.language, "rules")
        for setting, value in tournament.settings.items():
            shown = (
                self.tell("yes" if value else "no") if isinstance(value, bool) else known.get(f"choice-{value}", value)
            )
            yield f"{known.get(f'setting-{setting}', setting)}: {shown}"

    def of_entry(self, entry: Entry) -> str:
        name = say("players.stand-in", self.language) if entry.stand_in else entry.described()
        parts = [f"{entry.number} {name}", self.tell("disqualified") if entry.disqualified else ""]
        if entry.first_round > 1:
            parts.append(self.tell("first", round=self.where(entry.first_round)))
        if entry.last_round is not None:
            parts.append(self.tell("removed" if entry.removed else "left", round=self.where(entry.last_round + 1)))
        parts += [self.tell("missed", round=self.where(round)) for round in entry.missed]
        return ", ".join(filter(None, parts))

    def of_sheet(self, record: Record) -> Iterator[str]:
        placing = record.placing
        yield from filter(None, (record.source, *map(self.of_meeting, placing.meetings)))
        for role, column in (("scorer", placing.scorer), ("lowest", placing.lowest)):
            if column is not None:
                yield self.tell(role, column=column + 1)
        for ruling in record.rulings:
            text = phrases.ruling(ruling, self.language) + (f" ({ruling.reason})" if ruling.reason else "")
            yield ": ".join(filter(None, (self.ruled_on(record.paper.rows, ruling), text)))
        for row, earned in record.prizes.items():
            marked = self.tell("prize") if earned else self.kind(Kind.PENALTY)
            yield f"{self.row_name(record.paper.rows, row)}: {marked}"
        yield from (self.tell("yielded", number=at + 1) for at in record.yielded)
        if record.set_aside:
            yield say("tournament.state-set-aside", self.language)

    def ruled_on(self, rows: Sequence[Row], ruling: Ruling) -> str:
        """Its line, or else its result on a sheet of several."""
        if ruling.row is not None:
            return self.row_name(rows, ruling.row)
        hands = sum(row.kind is Kind.HAND for row in rows)
        if ruling.result is not None and (ruling.result or hands > (self.hands_per_result or hands)):
            return self.tell("result", round=self.where(ruling.result + 1))
        return ""

    def of_meeting(self, meeting: Meeting) -> str:
        players = ", ".join(self.names.get(player or 0, str(player or "?")) for player in meeting.players)
        return ": ".join(filter(None, (self.where(meeting.round, meeting.table), players)))

    def where(self, round: int | None, table: int | None = None) -> str:
        return phrases.where(round, table, self.language, self.terms)

    def kind(self, kind: Kind) -> str:
        return say("results.hand" if kind is Kind.HAND else f"results.line-{kind}", self.language)

    def changed_rows(self, old: Sequence[Row], new: Sequence[Row]) -> tuple[list[str], list[str]]:
        """With a question mark for a row in doubt."""
        was, became = ([(row.kind, row.written, bool(row.doubtful)) for row in rows] for rows in (old, new))
        before: list[str] = []
        after: list[str] = []
        for change, start, end, new_start, new_end in SequenceMatcher(None, was, became, autojunk=False).get_opcodes():
            if change != "equal":
                before += [self.of_row(old, at) for at in range(start, end)]
                after += [self.of_row(new, at) for at in range(new_start, new_end)]
        return before, after

    def of_row(self, rows: Sequence[Row], at: int) -> str:
        values = " ".join("–" if value is None else number(value, self.language) for value in rows[at].written)
        return f"{self.row_name(rows, at)}: {values}{'?' * bool(rows[at].doubtful)}"

    def row_name(self, rows: Sequence[Row], at: int) -> str:
        """A hand goes by its number, as the players count, and any other line by its kind."""
        row = rows[at]
        if row.kind is not Kind.HAND:
            return self.kind(row.kind)
        return f"{self.kind(row.kind)} {row.hand or sum(above.kind is Kind.HAND for above in rows[: at + 1])}"
