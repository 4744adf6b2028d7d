"""A question's card. The queue and a sheet's own page both show it."""

from functools import partial
from typing import Any

from dashboard import whose
from dashboard.pictures import around, page_url, with_margin
from dashboard.visit import Visit
from pipeline.labels import fold
from pipeline.sheet import Box
from pipeline.text import phrases
from pipeline.text.defaults import prize_words
from pipeline.usecases import review, rivals
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Ask, Question


def name_of(question: Question) -> str:
    """The same for as long as the same thing is asked, whatever else changes on the sheet."""
    about = (question.finding.code if question.finding else None, question.other, question.remark)
    return "-".join(map(str, (question.sheet, question.ask, question.row, *about)))


def card(visit: Visit, view: SheetView, question: Question, left: int = 0, **more: Any) -> str:
    """`left` is the length of the queue; with none, the card stands on its sheet's page, which shows the photo."""
    if question.ask is Ask.WHOSE:
        more["form"] = whose.form(visit, view)
    elif question.ask is Ask.SLIP:
        more["outcomes"] = review.outcomes(visit.tournament_file, view.record, question)
    elif question.other is not None:
        more["comparison"] = rivals.compare(visit.tournament_file, question, visit.language)
    names = view.names_of(question.result, question.row)
    return visit.render(
        "question",
        question=question,
        name=name_of(question),
        view=view,
        names=names,
        text=phrases.question(question, visit.language, names),
        row=None if question.row is None else view.record.paper.rows[question.row],
        remark=None if question.remark is None else view.record.paper.remarks[question.remark],
        crop=crop(visit, view, question),
        page_url=page_url,
        shortcut=partial(shortcut, view, question),
        left=left,
        prize=prize_words(question.prize_name, visit.language),
        **more,
    )


def shortcut(view: SheetView, question: Question, letter: str) -> str:
    """The letter, or "" where the card's cells are open and it may be typed as part of the game's word for 0.

    Not only a word's first letter is at risk: the rest are keys too while no cell has the cursor.
    """
    words = view.rules.zero_words if view.rules and question.ask is Ask.DOUBT else ()
    return "" if any(fold(letter) in fold(word) for word in words) else letter


def crop(visit: Visit, view: SheetView, question: Question) -> Box | None:
    row = None if question.row is None else around(view.record.paper.rows[question.row])
    if question.remark is not None and (box := view.record.paper.remarks[question.remark].box):
        return with_margin(box, row)
    return whose.head(visit, view) if question.ask in (Ask.WHOSE, Ask.TIE) else row
