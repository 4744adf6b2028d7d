"""The one queue of everything that needs a person."""

import streamlit as st

from dashboard import questions
from dashboard.pictures import page_url
from dashboard.visit import Visit
from dashboard.widget import Action, fresh_widget, widget
from pipeline.usecases import keeping, review, sheets
from pipeline.verdict.record import Question

AHEAD = 2  # questions whose photos the browser fetches while the present one is being looked at


def show(visit: Visit) -> None:
    _queue(visit)


@st.fragment  # a key redraws the question alone
def _queue(visit: Visit) -> None:
    if "go" in st.session_state or "flash" in st.session_state:
        st.rerun()  # these are the whole page's business
    skipped: list[str] = st.session_state.setdefault(visit.key("skipped"), [])
    answered: list[tuple[int, str]] = st.session_state.setdefault(visit.key("answered"), [])
    queue = _in_order(review.questions(visit.tournament_file), skipped, st.session_state.get(visit.key("asked")))
    st.session_state[visit.key("asked")] = questions.name_of(queue[0]) if queue else None

    def answer(action: Action) -> None:
        if action["do"] == "undo":
            change, st.session_state[visit.key("asked")] = answered.pop()
            keeping.undo(visit.tournament_file, change, who=visit.who)
            visit.flash(visit.t("undone"), "good")
        elif action["do"] == "skip":
            skipped.append(action["question"])
            st.session_state[visit.key("asked")] = None
        elif logged := questions.answer(visit, action):
            answered.append((logged, action["question"]))

    if not queue:
        fresh_widget(visit, "queue", "no_questions", {"undo": "yes"} if answered else {}, answer, script="question")
        return
    coming = sheets.views(visit.tournament_file, [question.sheet for question in queue[1 : 1 + AHEAD]])
    ahead = [page_url(visit.tournament_file, view, 0) for view in coming if view.record.photos]
    html = questions.card(visit, queue[0], left=len(queue), ahead=ahead, can_undo=bool(answered))
    widget(visit, "queue", html, answer, script="question")


def _in_order(queue: list[Question], skipped: list[str], asked: str | None) -> list[Question]:
    """The question on the screen stays there, whatever comes in. Skipped ones come back last, the oldest first."""
    turn = {name: position for position, name in enumerate(skipped, 1)}
    named = {questions.name_of(question): question for question in queue}
    return [named[name] for name in sorted(named, key=lambda name: -1 if name == asked else turn.get(name, 0))]
