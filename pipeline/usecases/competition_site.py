"""Publishing a season or a league."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.publish.folder import Stamp
from pipeline.ranking.competition import Summary
from pipeline.ranking.model import Results
from pipeline.refusal import Refusal
from pipeline.store.facts import now
from pipeline.usecases.open_competition import OpenCompetition, open_competition
from pipeline.usecases.publishing import Site, digest, is_published, one_at_a_time, site_in, write_site
from pipeline.usecases.standings import results


def publish(path: Path, folder: Path) -> None:
    from pipeline.publish.competition_site import CompetitionFiles

    def results_of(summary: Summary) -> Results | None:
        """Results that were never published by themselves carry no revision's number."""
        if file := found.files.get(summary.key):
            with suppress(Refusal):
                own = results(file, hands=True)
                return own if is_published(own) else replace(own, revisions=())
        return None

    with one_at_a_time:
        found, when = open_competition(path), now()
        if not found.season.rankings:
            raise Refusal("competition.nothing-yet")
        write_site(folder, CompetitionFiles(found.season, when).site(results_of), Stamp("", state_of(found), when))


def state_of(found: OpenCompetition) -> str:
    """Without what no published file shows."""
    competition = found.competition
    shown = replace(competition, version=0, fixtures=(), answers=replace(competition.answers, different=()))
    return digest((shown, found.stamps))


def site(found: OpenCompetition, folder: Path) -> Site | None:
    return site_in(folder, "", state_of(found))
