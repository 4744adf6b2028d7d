"""Importing a roster. A corrected list, imported again, adds only those who are new."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pipeline.refusal import Refusal
from pipeline.tournament.consequences import Note
from pipeline.tournament.matching import match, spelled_alike
from pipeline.tournament.model import Entry
from pipeline.tournament.names import comparable_id, words_of
from pipeline.usecases.roster import admit
from pipeline.usecases.roster_change import RosterChange, changing_roster, tidied


def import_roster(tournament_file: Path, data: bytes, *, who: str) -> list[Entry]:
    """Returns the new entries. What was found and left out is among the consequences, so it is always shown first."""
    from pipeline.intake.typed.rosters import read_roster

    with changing_roster(tournament_file, who, "import-roster") as change:
        field, found = change.opened.field, change.trial.found
        roster = read_roster(data, pairs=field.rules.entrant == "pair")
        listed = list(map(tidied, roster.entries))
        known = match(listed, field.ranked, by_number=not roster.only_line_numbers)
        new = [line for place, line in enumerate(listed) if place not in known]
        renumbered = {
            entry.number: listed[place].number
            for place, entry in known.items()
            if listed[place].number not in (0, entry.number)
        }
        if roster.only_line_numbers and (
            renumbered or {line.number for line in new} & {one.number for one in field.ranked}
        ):
            new, renumbered = [replace(line, number=0) for line in new], {}

        found.append(Note("players.found", {"count": len(listed), "new": len(new), "known": len(known)}))
        found += _columns_read(new) + roster.notes
        for place, entry in known.items():
            _correct(change, entry, listed[place])
        matched = {entry.number for entry in known.values()}
        if known and (absent := [entry.name for entry in field.ranked if entry.number not in matched]):
            found.append(Note("players.not-in-file", {"names": ", ".join(absent)}))
        _take_numbers(change, renumbered)
        change.trial.entered = admit(change, new)
        if new and (start := change.trial.entered[0].first_round) > 1:
            found.append(Note("players.start-late", {"when": start}))
        return change.trial.entered


def _columns_read(listed: list[Entry]) -> list[Note]:
    notes = [Note("players.own-numbers")] if any(entry.number for entry in listed) else []
    if others := dict.fromkeys(heading for entry in listed for heading in entry.columns):
        notes.append(Note("players.other-columns", {"headings": ", ".join(others)}))
    return notes


def _correct(change: RosterChange, known: Entry, line: Entry) -> None:
    """An empty cell changes nothing. Results never pass to a name that only looks alike."""
    same_member = bool(line.id) and comparable_id(line.id) == comparable_id(known.id)
    renamed = words_of(line.name) != words_of(known.name)
    if renamed and not same_member and change.opened.rounds_with_sheets(known.number):
        change.trial.found.append(Note("players.looks-alike", {"listed": line.name, "name": known.name}))
        return
    if renamed and not spelled_alike(line, known) and change.opened.rounds_with_sheets(known.number):
        context = {"listed": line.name, "name": known.name, "id": line.id}
        change.trial.warnings.append(Note("players.results-pass", context))
    corrected = replace(
        known,
        name=line.name,
        surname=line.surname or known.surname,
        club=line.club or known.club,
        team=line.team or known.team,
        pair=line.pair or known.pair,
        id=line.id or known.id,
        columns=known.columns | line.columns,
    )
    if (corrected := tidied(corrected)) != known:
        change.put(corrected)
        if corrected.described() != known.described():
            texts = {"before": known.described(), "after": corrected.described()}
            change.trial.found.append(Note("players.corrected", texts))


def _take_numbers(change: RosterChange, new_numbers: Mapping[int, int]) -> None:
    """The roster's numbers replace the tournament's only while no sheet can bear the old ones."""
    field = change.opened.field
    for old, new in new_numbers.items():
        context = {"name": field.entries[old].name, "old": old, "new": new}
        if change.opened.tally.sheets:
            raise Refusal("players.number-differs", **context)
        if new in field.entries and new not in new_numbers and not field.entries[new].stand_in:
            raise Refusal("players.number-taken", number=new, name=field.entries[new].name, newcomer=context["name"])
        change.trial.warnings.append(Note("players.renumbered", context))
    change.renumber(new_numbers)
