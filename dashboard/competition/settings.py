"""A competition's settings, and deleting it."""

from dataclasses import dataclass

from dashboard.competition.page import Page
from pipeline.refusal import Refusal
from pipeline.sheet import Value
from pipeline.usecases import competitions
from pipeline.wording import LANGUAGES


@dataclass(frozen=True)
class Save:
    version: int
    name: str
    language: str
    match_points: tuple[Value, ...]
    best: int | None = None
    least: int | None = None
    clubs: bool = False


@dataclass(frozen=True)
class Delete:
    pass


def show(page: Page) -> None:
    def answer(action: Save | Delete) -> None:
        match action:
            case Save() if None in action.match_points:
                raise Refusal("competition.match-points-order")
            case Save():
                competitions.configure(page.path, **vars(action))
                page.saved()
            case Delete():
                competitions.delete(page.path)
                page.visit.go("season")

    page.widget("settings", answer, languages=LANGUAGES)
