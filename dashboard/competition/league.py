"""A league's walkovers and deductions."""

from dataclasses import dataclass

from dashboard.competition.page import Page
from pipeline.ranking.competition import Deduction, Walkover
from pipeline.sheet import Value
from pipeline.usecases import league


@dataclass(frozen=True)
class GiveWalkover:
    winner: str
    loser: str
    reason: str
    instead_of: str = ""


@dataclass(frozen=True)
class WithdrawWalkover(GiveWalkover):
    pass


@dataclass(frozen=True)
class Deduct:
    club: str
    points: Value
    reason: str


@dataclass(frozen=True)
class WithdrawDeduction:
    club: str
    points: float
    reason: str


def show(page: Page) -> None:
    def answer(action: GiveWalkover | WithdrawWalkover | Deduct | WithdrawDeduction) -> None:
        match action:
            case WithdrawWalkover():
                league.withdraw(page.path, Walkover(**vars(action)))
            case GiveWalkover():
                league.give_walkover(page.path, Walkover(**vars(action)))
            case WithdrawDeduction():
                league.withdraw(page.path, Deduction(**vars(action)))
            case Deduct(club, points, reason):
                league.deduct(page.path, Deduction(club, abs(points or 0), reason))  # -2 and 2 both take 2 off

    page.widget("decisions", answer, clubs=league.clubs(page.season))
