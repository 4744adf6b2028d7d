"""What every change of the roster has in common: the seating follows it, and the results stay as they are."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from pipeline.refusal import Refusal
from pipeline.store.facts import ENTRIES, PLAN, SHEETS, Edit
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import HIGHEST_START_NUMBER, Entry
from pipeline.tournament.names import group_or_nothing, id_or_nothing
from pipeline.tournament.refitting import refitted
from pipeline.tournament.seating import renumbered
from pipeline.usecases.open_tournament import OpenTournament
from pipeline.usecases.seating import store_seating
from pipeline.usecases.trial import Trial, trial

LONGEST_NAME = 200


@dataclass
class RosterChange:
    trial: Trial
    edit: Edit
    new_numbers: dict[int, int] = field(default_factory=dict)  # by the old

    @property
    def opened(self) -> OpenTournament:
        """As it was before the change."""
        return self.trial.opened

    def entry(self, number: int, version: int | None) -> Entry:
        """`version` is the one that the form was opened at."""
        entry = ENTRIES.get(self.opened.db, number, version)
        if entry.stand_in:
            raise Refusal("tournament.gone")
        return entry

    def put(self, entry: Entry) -> None:
        self.trial.about.add(entry.number)
        self.edit.put(ENTRIES, entry.number, entry)

    def add(self, entries: Collection[Entry]) -> list[Entry]:
        """Each keeps a start number of his own; a stand-in who had it gets another. The rest are numbered in order."""
        taken = ENTRIES.all(self.opened.db)
        own = [entry.number for entry in entries if entry.number]
        free = max(ENTRIES.next_key(self.opened.db), max(own, default=0) + 1)
        added = []
        for entry in map(tidied, entries):
            if not 0 <= entry.number <= HIGHEST_START_NUMBER:
                raise Refusal("players.no-start-number", highest=HIGHEST_START_NUMBER)
            if (holder := taken.get(entry.number)) and not holder.stand_in:
                raise Refusal("players.number-taken", number=entry.number, name=holder.name, newcomer=entry.name)
            if not entry.number:
                entry, free = replace(entry, number=free), free + 1
            added.append(entry)
            taken[entry.number] = entry
        self.renumber(self.stand_ins_out_of_the_way(own, free))
        for entry in added:
            self.put(entry)
        return added

    def stand_ins_out_of_the_way(self, wanted: Collection[int], free: int) -> dict[int, int]:
        stand_ins = [number for number, one in ENTRIES.all(self.opened.db).items() if one.stand_in and number in wanted]
        return {old: new for new, old in enumerate(stand_ins, free)}

    def renumber(self, wanted: Mapping[int, int]) -> None:
        if not wanted:
            return
        free = max(ENTRIES.next_key(self.opened.db), max(wanted.values()) + 1)
        new_numbers = {**wanted, **self.stand_ins_out_of_the_way(wanted.values(), free)}
        entries = [replace(ENTRIES.get(self.opened.db, old), number=new) for old, new in new_numbers.items()]
        for old in new_numbers:
            self.edit.put(ENTRIES, old, None)
        for entry in entries:
            self.put(entry)
        self.opened.put_seating(self.edit, renumbered(self.opened.again().field.seating, new_numbers))
        self.new_numbers |= new_numbers
        self.trial.about.update(new_numbers)

    def check_no_results(self, number: int, rounds: Collection[int]) -> None:
        if played := self.opened.rounds_with_sheets(number).intersection(rounds):
            raise Refusal("tournament.has-results", name=self.opened.field.displayed[number].name, round=max(played))


@contextmanager
def changing_roster(tournament_file: Path, who: str, what: str) -> Iterator[RosterChange]:
    with trial(tournament_file) as tried:
        opened = tried.opened
        change = RosterChange(tried, Edit(opened.db, who, what))
        yield change
        after = opened.again().field
        store_seating(opened, change.edit, refitted(opened.field, after, tried.progress, PLAN.get(opened.db).method))
        if opened.field.sides and opened.field.seating and not after.sides:
            tried.warnings.append(Note("players.ends-match"))
        names = [{number: entry.name for number, entry in one.entries.items()} for one in (opened.field, after)]
        if names[0] != names[1]:
            keep_sheets_placed(change)


def keep_sheets_placed(change: RosterChange) -> None:
    """A sheet was placed by the names and numbers of its time. Where those have changed, its placing is stored."""
    before = change.opened.tally.sheets
    for id, now in change.opened.again().tally.sheets.items() if before else ():
        was = before[id].placing
        meetings = tuple(
            replace(meeting, players=tuple(change.new_numbers.get(one or 0, one) for one in meeting.players))
            for meeting in was.meetings
        )
        if before[id].placed and (not now.placed or now.placing.meetings != meetings):
            record = SHEETS.get(change.opened.db, id)
            change.edit.put(SHEETS, id, replace(record, placing=replace(was, meetings=meetings, confirmed=True)))


def tidied(entry: Entry) -> Entry:
    def tidy(text: str) -> str:
        if len(text := normalize("NFC", " ".join(text.split()))) > LONGEST_NAME:
            raise Refusal("tournament.name-too-long", limit=LONGEST_NAME)
        return text

    name, id = tidy(entry.name), id_or_nothing(tidy(entry.id))
    club, team, pair = (group_or_nothing(tidy(text)) for text in (entry.club, entry.team, entry.pair))
    if not name:
        raise Refusal("tournament.needs-name")
    columns = {heading: cell.strip()[:LONGEST_NAME] for heading, cell in entry.columns.items() if cell.strip()}
    surname = entry.surname if entry.surname in name else ""
    return replace(entry, name=name, club=club, team=team, pair=pair, id=id, columns=columns, surname=surname)
