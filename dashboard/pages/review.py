"""The one queue of everything that needs a person."""

from dataclasses import dataclass

import streamlit as st

from dashboard import answers, questions, stand_ins
from dashboard.pictures import page_url
from dashboard.visit import Visit
from dashboard.widget import fresh_widget, widget
from pipeline.refusal import Refusal
from pipeline.usecases import history, review, sheets
from pipeline.usecases.trial import Unconfirmed
from pipeline.verdict.record import Ask, Question

AHEAD = 2  # questions whose photos the browser fetches while the present one is being looked at


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Skip:
    question: str


def show(visit: Visit) -> None:
    _queue(visit)


@st.fragment  # a key redraws the question alone
def _queue(visit: Visit) -> None:
    if "go" in st.session_state or "flash" in st.session_state:
        st.rerun()  # these are the whole page's business
    skipped: list[str] = st.session_state.setdefault(visit.key("skipped"), [])
    answered: list[tuple[int, str]] = st.session_state.setdefault(visit.key("answered"), [])  # change and question
    on_screen = visit.key("asked")
    queue = _in_order(review.questions(visit.tournament_file), skipped, st.session_state.get(on_screen))
    st.session_state[on_screen] = questions.name_of(queue[0]) if queue else None

    def answer(action: Undo | Skip | answers.Answer) -> None:
        if isinstance(action, Undo):
            if not answered:
                raise Refusal("tournament.nothing-to-undo")
            change, question = answered.pop()
            try:
                history.undo(visit.tournament_file, change, who=visit.who)
            except Unconfirmed:
                answered.append((change, question))  # it is asked for again once the person agrees
                raise
            st.session_state[on_screen] = question
            visit.flash(visit.t("undone"), "good")
        elif isinstance(action, Skip):
            skipped.append(action.question)
            st.session_state[on_screen] = None
        elif not queue:
            raise Refusal("screen.page-changed")
        elif logged := answers.give(visit, view, queue[0], action):
            answered.append((logged, questions.name_of(queue[0])))
            if isinstance(action, answers.AnotherTables):  # whose it is, is asked next
                after = sheets.view(visit.tournament_file, action.which).questions
                st.session_state[on_screen] = questions.name_of(after[-1]) if after else None

    if not queue:
        fresh_widget(visit, "queue", "no_questions", {"undo": "yes"} if answered else {}, answer, script="question")
        return
    next_sheets = [question.sheet for question in queue[: 1 + AHEAD]]
    view, *coming = sheets.views(visit.tournament_file, next_sheets, visit.language)
    if view.version != queue[0].version:  # somebody has changed it this very moment
        st.rerun()
    ahead = [page_url(visit.tournament_file, one, 0) for one in coming if one.record.photos]
    html = questions.card(visit, view, queue[0], left=len(queue), ahead=ahead, can_undo=bool(answered))
    widget(visit, "queue", html, answer, script="question")
    if queue[0].ask is Ask.WHOSE:
        stand_ins.offer(visit)


def _in_order(queue: list[Question], skipped: list[str], on_screen: str | None) -> list[Question]:
    """The question on the screen stays there, whatever comes in. Skipped ones come back last, the oldest first."""
    turn = {name: position for position, name in enumerate(skipped, 1)}
    named = {questions.name_of(question): question for question in queue}
    return [named[name] for name in sorted(named, key=lambda name: -1 if name == on_screen else turn.get(name, 0))]
