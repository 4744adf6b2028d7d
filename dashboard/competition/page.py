"""What every tab of a competition's page has at hand."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dashboard.visit import Visit
from dashboard.widget import Answer, widget
from pipeline.ranking.season import Season
from pipeline.text import competitions as words
from pipeline.usecases.open_competition import OpenCompetition


@dataclass(frozen=True)
class Page:
    visit: Visit
    found: OpenCompetition
    tab: str

    @property
    def path(self) -> Path:
        return self.found.path

    @property
    def season(self) -> Season:
        return self.found.season

    def widget(self, template: str, answer: Answer = None, **context: Any) -> None:
        context |= {"page": self, "season": self.season, "competition": self.season.competition, "words": words}
        html = self.visit.render("competition/frame", template=f"competition/{template}.html", **context)
        widget(self.visit, f"competition-{template}", html, answer, script="forms")

    def go(self, tab: str) -> None:
        self.visit.go("season", competition=self.path.name, tool=tab)

    def saved(self) -> None:
        self.visit.flash(self.visit.t("results.saved"), "good")
