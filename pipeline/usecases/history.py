"""The log, and taking a change back."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.game.rules import Terms
from pipeline.refusal import Refusal
from pipeline.store import log as stored_log
from pipeline.text.log import Change, LogWording
from pipeline.usecases.open_tournament import OpenTournament, reading
from pipeline.usecases.sheet_change import changing_sheets
from pipeline.usecases.trial import trial

USUAL_LINES = 200  # of the log, on one page


def log(
    tournament_file: Path, sheet: int | None = None, limit: int = USUAL_LINES, language: str = "en"
) -> list[Change]:
    """Newest first, with only what differs in before and after."""
    with reading(tournament_file) as opened:
        return worded(opened, stored_log.logged(opened.db, sheet, limit), language)


def latest_undoable(tournament_file: Path, whats: Sequence[str], language: str = "en") -> Change | None:
    """The latest change of those kinds that has not been taken back."""
    with reading(tournament_file) as opened:
        latest = stored_log.latest_undoable(opened.db, whats)
        return worded(opened, stored_log.logged(opened.db, None, 1, latest), language)[0] if latest else None


def worded(opened: OpenTournament, logged: Sequence[stored_log.Logged], language: str) -> list[Change]:
    names = (
        {} if opened.loose else {number: entry.name for number, entry in opened.field.displayed_in(language).items()}
    )
    hands = opened.rules.hands_per_result if not opened.loose and opened.rules.several_results else None
    wording = LogWording(language, names, Terms() if opened.loose else opened.rules.terms, hands)
    return [
        Change(one.id, one.when, one.who, one.what, one.sheet, *wording.before_and_after(one.facts), one.undoable)
        for one in logged
    ]


def undo(tournament_file: Path, change: int | None = None, *, who: str) -> int | None:
    """Takes back a change or, with none named, this person's latest to a sheet. Returns the sheet."""
    with reading(tournament_file) as opened:
        of_a_sheet = change is None or opened.loose or stored_log.is_about_a_sheet(opened.db, change)
    if of_a_sheet:
        with changing_sheets(tournament_file) as (opened, about):
            change = stored_log.to_undo(opened.db, change, who)
            # Sheets that nobody has touched since go back to how they stood then.
            about.update(id for id, sheet in opened.tally.sheets.items() if sheet.version < change)
            about.update(stored_log.sheets_changed(opened.db, change))
            return stored_log.undo(opened.db, change, who)
    with trial(tournament_file) as undoing:
        opened = undoing.opened
        stored_log.undo(opened.db, stored_log.to_undo(opened.db, change, who), who)
        field = opened.again().field
        if any(player not in field.entries for _, player in field.table_of):
            raise Refusal("tournament.cannot-undo")
        undoing.about.update(opened.field.entries, field.entries)  # moving them back is what was asked for
    return None
