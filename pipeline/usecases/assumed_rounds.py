"""A sheet that names no round is taken for the round being collected, which the sheets before it decide.

When those change, it must not move: the round that it was given is then stored with it.
"""

from collections.abc import Collection
from dataclasses import replace

from pipeline.store.facts import SHEETS, Edit
from pipeline.tournament.tally import Tally
from pipeline.usecases.open_tournament import OpenTournament
from pipeline.verdict.record import Meeting

PROGRAM = "Scoresheet"  # as it signs the log


def keep_assumed_rounds(before: Tally, opened: OpenTournament, free: Collection[int] = ()) -> OpenTournament:
    """Call it once the change is written. `free` are the sheets that are meant to move. Returns the state after."""
    assumed = {
        id: sheet
        for id, sheet in before.sheets.items()
        if sheet.placed and id not in free and not (sheet.verdict.placing.first.round or sheet.verdict.head.round)
    }
    while True:
        after = opened.again()
        now = after.tally.sheets
        moved = [
            id
            for id, sheet in assumed.items()
            if id in now and not (now[id].placed and now[id].first.round == sheet.first.round)
        ]
        if not moved:
            return after
        for id in moved:
            record = SHEETS.get(opened.db, id)
            first, *later = record.placing.meetings or (Meeting(),)
            placing = replace(record.placing, meetings=(replace(first, round=assumed.pop(id).first.round), *later))
            Edit(opened.db, PROGRAM, "keep-round", id, undoable=False).put(SHEETS, id, replace(record, placing=placing))
