"""Which game a typed sheet is of."""

from collections.abc import Sequence

from pipeline.game import Rules
from pipeline.game.writeup import Setup
from pipeline.refusal import Refusal
from pipeline.sheet import Sheet
from pipeline.verdict.audit.lines import account_of, width_of

# Chosen: a sheet with more wrong lines than both of these is of some other game.
MOST_SLIPS = 2
MOST_SLIPS_SHARE = 0.5


def recognise(sheet: Sheet, games: Sequence[Rules]) -> Rules:
    """The game that has the sheet's number of columns, and by whose rules most of its lines are right.

    A game that is the only one on offer was named by the user, so its sheet is audited however wrong it is.
    """
    if len(games) == 1 or not sheet.rows:
        width_of(sheet.rows, games[0])
        return games[0]
    fits = []
    for rules in games:
        if all(len(row.written) in rules.widths for row in sheet.rows):
            account, _ = account_of(sheet.rows, Setup(rules, width_of(sheet.rows, rules), rules.hands_per_sheet))
            if len(account.slips) <= max(MOST_SLIPS, MOST_SLIPS_SHARE * len(account.steps)):
                fits.append((account.cost, rules))
    if not fits:
        raise Refusal("rules.unknown-game", games=", ".join(rules.title for rules in games))
    return min(fits, key=lambda fit: fit[0])[1]
