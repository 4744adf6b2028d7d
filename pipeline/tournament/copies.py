"""Photos of one paper: one that is filed under a second table, and one that has been taken again."""

from collections.abc import Sequence

from pipeline.sheet import Finding
from pipeline.tournament.tallied import TalliedSheet
from pipeline.verdict.record import Ask, Question, State
from pipeline.verdict.result import Result
from pipeline.verdict.same_paper import same_papers


def ask_about_copies(sheets: Sequence[TalliedSheet]) -> set[int]:
    """Of two tables' sheets that seem to be one paper, the later waits for the answer. Returns those that wait."""
    placed = {sheet.id: sheet for sheet in sheets if sheet.placed and sheet.verdict.results}
    placed = {id: sheet for id, sheet in placed.items() if sheet.state is not State.SET_ASIDE}
    waiting = set()
    for id, others in same_papers({id: sheet.verdict.fingerprint for id, sheet in placed.items()}).items():
        for other in others:
            earlier, later = sorted((placed[id], placed[other]), key=lambda sheet: sheet.turn)
            told_apart = earlier.id in later.verdict.not_copy_of or later.id in earlier.verdict.not_copy_of
            rivals = earlier.placing.seats() & later.placing.seats()
            if not (told_apart or rivals or later.id in waiting):
                question = Question(Ask.COPY, finding=Finding("rulings.same-paper"), other=earlier.id)
                later.ask(question, State.REVIEW, first=True)
                waiting.add(later.id)
    return waiting


def set_aside_retaken(sheets: Sequence[TalliedSheet], results: Sequence[Result]) -> None:
    """A photo that was to be taken again needs no answer once its tables count by other sheets."""
    counted = {(result.round, result.table) for result in results if result.table and not result.forfeit}
    for sheet in sheets:
        if sheet.verdict.retake and not any(result.rulings for result in sheet.verdict.results):
            places = {(meeting.round, meeting.table) for meeting in sheet.placing.meetings}
            if places and places <= counted:
                sheet.state, sheet.questions = State.SET_ASIDE, []
