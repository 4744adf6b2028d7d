"""A competition's members: "the same person?", the list, one member's card, and taking players for a tournament."""

from dataclasses import dataclass
from datetime import date

import streamlit as st

from dashboard.competition.page import Page
from pipeline.ranking.competition import Member
from pipeline.refusal import Refusal
from pipeline.usecases import members, tournaments

MOST_QUESTIONS = 5  # shown at once


@dataclass(frozen=True)
class Answer:
    first: str
    second: str
    same: bool


@dataclass(frozen=True)
class Join:
    first: str
    second: str


@dataclass(frozen=True)
class TakeBack:
    first: str
    second: str


@dataclass(frozen=True)
class Detach:
    label: str


@dataclass(frozen=True)
class Unlist:
    label: str


@dataclass(frozen=True)
class AddMember:
    name: str
    club: str
    team: str
    member_id: str


@dataclass(frozen=True)
class NewTournament:
    labels: tuple[str, ...]
    name: str
    game: str = ""


@dataclass(frozen=True)
class Enter:
    labels: tuple[str, ...]


def show(page: Page) -> None:
    person = next((one for one in page.season.everybody if st.query_params.get("player") in one.codes), None)
    answers = members.answers_given(page.season)

    def about_identity(action: Answer | Join | TakeBack | Detach | Unlist) -> None:
        match action:
            case Answer(first, second, same):
                members.answer(page.path, first, second, same=same, asked=True)
            case Join(_, ""):
                raise Refusal("competition.tick-one")
            case Join(first, second):
                members.answer(page.path, first, second, same=True)
            case TakeBack(first, second):
                members.take_back(page.path, first, second)
            case Detach(label):
                members.detach(page.path, label)
            case Unlist(label):
                members.unlist(page.path, label)

    if person:
        page.widget("member", about_identity, person=person, others=members.could_be(page.season, person))
        return
    page.widget("questions", about_identity, questions=page.season.questions[:MOST_QUESTIONS], answers=answers)
    _list(page)
    _import(page)


def _list(page: Page) -> None:
    visit = page.visit

    def answer(action: AddMember | NewTournament | Enter) -> None:
        match action:
            case AddMember(name, club, team, member_id):
                members.add(page.path, [Member(name, club, team, member_id)])
                page.saved()
            case NewTournament((), _) | Enter(()):
                raise Refusal("competition.tick-one")
            case NewTournament(labels, name, game):
                if game and game not in tournaments.games():
                    raise Refusal("screen.page-changed")
                created = members.new_tournament(page.path, labels, name, str(date.today()), game, who=visit.who)
                visit.open(created, "players")
            case Enter(labels):
                members.enter_in(page.path, labels, visit.tournament_file, who=visit.who)
                visit.go("players")

    games = {} if page.season.tournaments else tournaments.games()
    page.widget("members", answer, people=members.by_name(page.season), games=games)


def _import(page: Page) -> None:
    """A list shows what was found in it, and what was left out, before it changes anything."""
    visit, taken = page.visit, st.session_state.setdefault("members-lists-taken", 0)
    file = st.file_uploader(visit.t("competition.import-members"), key=f"members-list-{taken}", width=700)
    if not file:
        return
    found, notes = members.read_list(file.getvalue(), page.season)
    page.widget("import", found=found, notes=notes)

    def take() -> None:
        members.add(page.path, found)
        st.session_state["members-lists-taken"] += 1

    visit.button(visit.t("competition.import-found", count=len(found)), take, visit.t("results.saved"), type="primary")
