"""The answers that can be given on a question's card, and what each does."""

from dataclasses import dataclass

from dashboard import whose
from dashboard.fields import line_of
from dashboard.questions import name_of
from dashboard.visit import Visit
from pipeline.refusal import Refusal
from pipeline.sheet import Values
from pipeline.usecases import corrections, review
from pipeline.usecases.view_models import SheetView
from pipeline.verdict.record import Act, Question, Ruling


@dataclass(frozen=True)
class OnCard:
    """What the person had before him."""

    question: str
    sheet: int
    version: int


@dataclass(frozen=True)
class Cells(OnCard):
    cell: tuple[str, ...]


class Suggestion(OnCard):
    """The paper says what the rules suggest."""


@dataclass(frozen=True)
class Rule(OnCard):
    option: int


class Dismiss(OnCard):
    """The remark changes nothing."""


@dataclass(frozen=True)
class Penalty(OnCard):
    result: int
    points: Values


@dataclass(frozen=True)
class Prize(OnCard):
    earned: bool


@dataclass(frozen=True)
class Choose(OnCard):
    keep: int
    other_version: int


@dataclass(frozen=True)
class AnotherTables(OnCard):
    which: int
    other_version: int


class TwoPapers(OnCard):
    pass


class SetAside(OnCard):
    pass


@dataclass(frozen=True)
class Tie:
    sheet: int
    version: int
    scorer: int | None
    lowest: int | None


CardAnswer = Cells | Suggestion | Rule | Dismiss | Penalty | Prize | Choose | AnotherTables | TwoPapers | SetAside
Answer = CardAnswer | Tie | whose.Action


def give(visit: Visit, view: SheetView, question: Question, answer: Answer) -> int | None:
    """Returns the line of the log, for undoing it."""
    if isinstance(answer, Tie):
        file = visit.tournament_file
        return review.settle_tie(file, answer.sheet, answer.version, answer.scorer, answer.lowest, who=visit.who)
    if not isinstance(answer, OnCard):
        return whose.answer(visit, answer)
    if (answer.question, answer.version) != (name_of(question), question.version):
        review.check_unchanged(visit.tournament_file, answer.sheet, answer.version)  # says who changed it
        raise Refusal("screen.page-changed")
    return give_on_card(visit, view, question, answer)


def give_on_card(visit: Visit, view: SheetView, question: Question, answer: CardAnswer) -> int:
    file, who = visit.tournament_file, visit.who
    sheet = (file, question.sheet, question.version)
    match answer, question.row, question.remark, question.other:
        case Cells(cell=cells), int(row), _, _:
            return corrections.correct(*sheet, row, line_of(cells, view.rules), who=who)
        case Suggestion(), int(row), _, _ if question.suggestion:
            return corrections.correct(*sheet, row, question.suggestion, who=who)
        case Rule(option=option), _, _, _ if option in range(len(question.options)):
            return review.rule(*sheet, question.options[option], who=who)
        case Dismiss(), _, int(remark), _:
            return review.answer_remark(*sheet, remark, who=who)
        case Penalty(result=result, points=points), _, int(remark), _:
            return review.answer_remark(*sheet, remark, Ruling(Act.PENALTY, values=points, result=result), who=who)
        case Prize(earned=earned), int(row), _, _:
            return review.mark_prize(*sheet, row, earned, who=who)
        case Choose(keep=keep, other_version=version), _, _, int(other):
            seen = {question.sheet: question.version, other: version}
            return review.choose(file, keep, other if keep == question.sheet else question.sheet, seen, who=who)
        case AnotherTables(which=which, other_version=version), _, _, int(other):
            return review.another_tables(file, which, version if which == other else question.version, who=who)
        case TwoPapers(), _, _, int(other):
            return review.not_a_copy(*sheet, other, who=who)
        case SetAside(), _, _, _:
            return corrections.set_aside(*sheet, who=who)
    raise Refusal("screen.page-changed")
