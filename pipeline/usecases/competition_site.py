"""Publishing a season or a league."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.publish.folder import Stamp
from pipeline.ranking.competition import Summary
from pipeline.ranking.model import Results
from pipeline.refusal import Refusal
from pipeline.store.facts import now
from pipeline.usecases import competitions
from pipeline.usecases.competitions import OpenCompetition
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
        found, when = competitions.opened(path), now()
        if not found.season.rankings:
            raise Refusal("competition.nothing-yet")
        write_site(folder, CompetitionFiles(found.season, when).site(results_of), Stamp("", state_of(found), when))


def state_of(found: OpenCompetition) -> str:
    competition = found.competition
    chosen = (competition.name, competition.language, competition.least, competition.decisions)
    return digest((chosen, found.season.match_points, found.season.rankings, found.stamps))


def site(found: OpenCompetition, folder: Path) -> Site | None:
    return site_in(folder, state_of(found))
