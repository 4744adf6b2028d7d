"""What a typed sheet leaves unsaid: its game, and the kinds of its unlabelled lines."""

from collections.abc import Sequence

from pipeline.game import Rules, recognised_games
from pipeline.refusal import Refusal
from pipeline.sheet import Kind, Sheet, Values
from pipeline.verdict.audit.entries import entries_of, tell_entries
from pipeline.verdict.audit.tally import KINDS, Setup


def infer_kinds(rows: Sequence[tuple[Kind | None, Values]], rules: Rules) -> list[Kind]:
    story, _ = tell_entries(entries_of(rows, rules), Setup(rules, rules.hands))
    inferred = {step.entry.row: KINDS[step.role] for step in story.steps}
    return [kind or inferred.get(row, Kind.HAND) for row, (kind, _) in enumerate(rows)]


def recognise(sheet: Sheet, games: Sequence[Rules] | None = None) -> Rules:
    """The game that has the sheet's number of columns, and by whose rules most of its lines are right."""
    games = games or recognised_games()
    rows = [(row.kind, row.written) for row in sheet.rows]
    fits = []
    for rules in games:
        if {len(written) for _, written in rows} == {rules.columns}:
            story, _ = tell_entries(entries_of(rows, rules), Setup(rules, rules.hands))
            wrong = sum(step.slipped for step in story.steps)
            if wrong <= max(2, len(story.steps) / 2):
                fits.append((story.cost, rules))
    if not fits:
        raise Refusal("rules.unknown-game", games=", ".join(rules.title for rules in games))
    return min(fits, key=lambda fit: fit[0])[1]
