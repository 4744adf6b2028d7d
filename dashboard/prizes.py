"""The form that chooses a tournament's rankings: teams' best N, clubs, and the roster's columns."""

from dataclasses import dataclass

from dashboard.visit import Visit
from dashboard.widget import widget
from pipeline.ranking.model import Prizes
from pipeline.usecases import standings


@dataclass(frozen=True)
class SavePrizes:
    version: int
    columns: tuple[str, ...]
    team_best: int | None = None
    clubs: bool = False


def prizes_form(visit: Visit) -> None:
    def answer(action: SavePrizes) -> None:
        prizes = Prizes(action.team_best, action.clubs, action.columns)
        standings.choose_prizes(visit.tournament_file, prizes, action.version, who=visit.who)
        visit.flash(visit.t("results.saved"), "good")

    html = visit.render("prizes", choices=standings.prize_choices(visit.tournament_file))
    widget(visit, "prizes", html, answer, script="forms")
