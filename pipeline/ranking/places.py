"""The arithmetic of every ranking, in Polars: keep the best N contributions, add them up, sort, and share places."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from pipeline.ranking.model import Ranking, Scores, Unplaced
from pipeline.wording import alphabetical

DECIMALS = 6  # chosen: sums of byes' averages are level where they differ only by rounding
UNPLACED_ORDER = {None: 0} | {why: order for order, why in enumerate(Unplaced, 1)}

sort_key = lru_cache(maxsize=20_000)(alphabetical)


class Contribution(NamedTuple):
    """What one round, one member or one tournament gives to a line of a ranking."""

    line: int  # an index into the ranking's lines
    scores: Scores
    played: int = 1
    sources: tuple[int, ...] = ()  # what goes into `Standing.dropped` if this is not among the best


def with_places(ranking: Ranking, contributions: Sequence[Contribution], language: str) -> Ranking:
    """The ranking's lines get their scores, their order and their places. Whoever has no result comes after all who
    have one, whatever they lost."""
    parts = pl.DataFrame(
        {
            "line": pl.Series([one.line for one in contributions], dtype=pl.Int64),
            "played": pl.Series([one.played for one in contributions], dtype=pl.Int64),
            **{
                name: pl.Series([one.scores[name] for one in contributions], dtype=pl.Float64)
                for name in ranking.scores
            },
        }
    )
    dropped: dict[int, list[int]] = defaultdict(list)
    if ranking.best:
        best_first = [True] * len(ranking.deciding)
        parts = parts.with_row_index().sort([*ranking.deciding, "index"], descending=[*best_first, False])
        among_best = pl.int_range(pl.len()).over("line") < ranking.best
        for index in parts.filter(~among_best)["index"]:
            dropped[contributions[index].line] += contributions[index].sources
        parts = parts.filter(among_best)

    lines = pl.DataFrame(
        [(at, UNPLACED_ORDER[line.unplaced], sort_key(line.name, language)) for at, line in enumerate(ranking.lines)],
        schema={"line": pl.Int64, "unplaced": pl.Int64, "name": pl.String},
        orient="row",
    )
    sums = parts.lazy().group_by("line").agg(pl.col("played").sum(), pl.col(*ranking.scores).sum().round(DECIMALS))
    level = ["unplaced", "no_result", *ranking.deciding]
    ordered = (
        lines.lazy()
        .join(sums, on="line", how="left")
        .fill_null(0)
        .with_columns(no_result=pl.col("played") == 0)
        .sort([*level, "name", "line"], descending=[False, False, *[True] * len(ranking.deciding), False, False])
        .with_row_index("place", 1)
        .with_columns(
            pl.when((pl.col("unplaced") == 0) & ((pl.col("unplaced") == 0) & ~pl.col("no_result")).any())
            .then(pl.col("place").min().over(level))
            .alias("place")
        )
        .select("line", "place", "played", *ranking.scores)
        .collect()
    )
    placed = tuple(
        replace(
            ranking.lines[line],
            place=place,
            played=played,
            scores=dict(zip(ranking.scores, map(whole_if_possible, scores), strict=True)),
            dropped=tuple(sorted(dropped.get(line, ()))),
        )
        for line, place, played, *scores in ordered.iter_rows()
    )
    return replace(ranking, lines=placed)


def whole_if_possible(points: float) -> float:
    return int(points) if points == int(points) else points
