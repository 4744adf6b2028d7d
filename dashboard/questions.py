"""A question's card, and what each answer on it does. The queue and a sheet's own page both show it."""

from typing import Any

import streamlit as st

from dashboard import whose
from dashboard.fields import values_of, whole
from dashboard.pictures import around, page_url
from dashboard.visit import Visit
from dashboard.widget import Action
from pipeline.refusal import Refusal
from pipeline.sheet import Box
from pipeline.text import phrases
from pipeline.usecases import corrections, review, sheets
from pipeline.usecases.shown import SheetView
from pipeline.verdict.record import Ask, Question


def name_of(question: Question) -> str:
    about = question.finding.code if question.finding else question.other
    return f"{question.sheet}-{question.ask}-{question.row}-{about}"


def card(visit: Visit, question: Question, left: int = 0, **more: Any) -> str:
    """`left` is the length of the queue; with none, the card stands on its sheet's page, which shows the photo."""
    view = sheets.view(visit.tournament_file, question.sheet)
    st.session_state["question"] = question
    if question.ask is Ask.WHOSE:
        more["form"] = whose.form(visit, view)
    if question.other is not None:
        more["rivals"] = (view, sheets.view(visit.tournament_file, question.other))
    return visit.render(
        "question",
        question=question,
        name=name_of(question),
        view=view,
        text=phrases.question(question, visit.language, view.names),
        row=None if question.row is None else view.record.paper.rows[question.row],
        crop=crop(visit, view, question),
        page_url=page_url,
        left=left,
        **more,
    )


def crop(visit: Visit, view: SheetView, question: Question) -> Box | None:
    if question.row is not None:
        return around(view.record.paper.rows[question.row])
    return whose.head(visit, view) if question.ask in (Ask.WHOSE, Ask.TIE) else None


def answer(visit: Visit, action: Action) -> int | None:
    """Gives the line of the log, for undoing it."""
    question: Question = st.session_state["question"]
    if (action["question"], int(action["version"])) != (name_of(question), question.version):
        raise Refusal("tournament.changed-meanwhile")
    tournament_file, who = visit.tournament_file, visit.who
    sheet = (tournament_file, question.sheet, question.version)
    match action["do"], question.row, question.other:
        case "cells", int(row), _:
            return corrections.correct(*sheet, row, values_of(action["cell"]), who=who)
        case "suggestion", int(row), _ if question.suggestion:
            return corrections.correct(*sheet, row, question.suggestion, who=who)
        case "confirm", _, _:
            return corrections.confirm(*sheet, who=who)
        case "rule", _, _:
            return review.rule(*sheet, question.options[int(action["option"])], who=who)
        case "fifteen", int(row), _:
            return review.mark_prize(*sheet, row, action["baunie"] == "yes", who=who)
        case "tie", _, _:
            return review.settle_tie(*sheet, whole(action["scorer"][0]), whole(action["lowest"][0]), who=who)
        case "choose", _, int(other):
            keep = int(action["keep"])
            return review.choose(tournament_file, keep, other if keep == question.sheet else question.sheet, who=who)
        case "set-aside", _, _:
            return corrections.set_aside(*sheet, who=who)
    return whose.answer(visit, action)
