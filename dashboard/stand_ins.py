"""The offer of stand-ins, wherever the players of a field that seats itself are named."""

from dashboard.visit import Visit
from pipeline.usecases import stand_ins


def offer(visit: Visit) -> None:
    def add() -> None:
        numbers = ", ".join(map(str, stand_ins.add(visit.tournament_file, who=visit.who)))
        visit.flash(visit.t("rulings.stand-ins-added", numbers=numbers), "good")

    if count := stand_ins.lacking(visit.tournament_file):
        visit.button(visit.t("rulings.add-stand-ins", count=count), add)
