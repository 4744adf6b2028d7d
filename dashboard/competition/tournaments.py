"""Which tournaments count for a competition."""

from dataclasses import dataclass

from dashboard.competition.page import Page
from pipeline.refusal import Refusal
from pipeline.usecases import competitions, tournaments


@dataclass(frozen=True)
class Add:
    files: tuple[str, ...]


@dataclass(frozen=True)
class Remove:
    key: str


def show(page: Page) -> None:
    desk = page.visit.desk

    def answer(action: Add | Remove) -> None:
        match action:
            case Add(()):
                raise Refusal("competition.tick-one")
            case Add(files):
                competitions.add_tournaments(page.path, [desk.tournament_file(name) for name in files])
            case Remove(key):
                competitions.remove_tournament(page.path, key)

    own = [one.tournament for one in page.season.tournaments]
    others = [
        other
        for other in reversed(tournaments.listed(desk.folder))  # the earliest first, as they will count
        if all(other.tournament.key != one.key and other.tournament.game == one.game for one in own)
    ]
    page.widget("tournaments", answer, others=others)
