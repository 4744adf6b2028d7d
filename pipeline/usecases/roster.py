"""Who plays: entries, those who come late, leave or miss a round, substitutes and disqualifications.

A `version` is the entry's when its form was opened. The change is refused if somebody else has saved since.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.game import Rules
from pipeline.refusal import Refusal
from pipeline.store.facts import ENTRIES
from pipeline.tournament.consequences import Note
from pipeline.tournament.model import Entry
from pipeline.tournament.seating import renumbered
from pipeline.usecases.open_tournament import reading
from pipeline.usecases.roster_change import RosterChange, changing_roster, tidied


def entries(tournament_file: Path) -> list[Entry]:
    with reading(tournament_file) as opened:
        return [] if opened.loose else list(opened.field.entries.values())


def entry(tournament_file: Path, number: int) -> tuple[Entry, int]:
    """With its version."""
    with reading(tournament_file) as opened:
        return ENTRIES.get(opened.db, number), ENTRIES.version(opened.db, number)


def names(tournament_file: Path, language: str = "") -> dict[int, str]:
    """Stand-ins are named in the tournament's language, unless another is given."""
    with reading(tournament_file) as opened:
        if opened.loose:
            return {}
        return {number: entry.name for number, entry in opened.field.displayed_in(language).items()}


def rules(tournament_file: Path) -> Rules:
    with reading(tournament_file) as opened:
        return opened.rules


def enter(tournament_file: Path, new: Sequence[Entry], from_round: int | None = None, *, who: str) -> list[Entry]:
    """Unless a round is given, here or in the entry, they play from the first round that has no sheets."""
    if not new:
        return []
    with changing_roster(tournament_file, who, "enter") as change:
        return admit(change, new, from_round)


def admit(change: RosterChange, new: Sequence[Entry], from_round: int | None = None) -> list[Entry]:
    start = from_round or change.opened.first_open_round
    starting = [entry if entry.first_round > 1 else replace(entry, first_round=start) for entry in new]
    for entry in starting:
        if not from_round and entry.first_round == change.opened.tournament.rounds + 1:
            raise Refusal("players.all-rounds-begun")
        change.opened.check_round(entry.first_round)
    return change.add(starting)


def edit(tournament_file: Path, entry: Entry, *, version: int | None = None, who: str) -> None:
    """The name, the groups, the id and the other columns."""
    with changing_roster(tournament_file, who, "edit-entry") as change:
        known = change.entry(entry.number, version)
        typed = replace(known, name=entry.name, club=entry.club, team=entry.team, pair=entry.pair)
        change.put(tidied(replace(typed, id=entry.id, columns=entry.columns)))


def delete(tournament_file: Path, number: int, *, version: int | None = None, who: str) -> None:
    """For an entry that was made by mistake."""
    with changing_roster(tournament_file, who, "delete-entry") as change:
        known = change.entry(number, version)
        change.check_no_results(number, change.opened.field.rounds)
        change.trial.warnings.append(Note("players.will-be-deleted", {"name": known.name}))
        change.edit.put(ENTRIES, number, None)


def join(tournament_file: Path, number: int, first_round: int, *, version: int | None = None, who: str) -> None:
    with changing_roster(tournament_file, who, "attend") as change:
        change.opened.check_round(first_round)
        _attend(change, replace(change.entry(number, version), first_round=first_round))


def withdraw(
    tournament_file: Path,
    number: int,
    from_round: int | None,
    *,
    removed: bool = False,
    version: int | None = None,
    who: str,
) -> None:
    """`from_round` is the first that he does not play; with None he stays to the end after all.

    One who is `removed` by the judge keeps his seats where the rules have him lose there, even in mid-round.
    """
    what = "attend" if from_round is None else "remove" if removed else "withdraw"
    with changing_roster(tournament_file, who, what) as change:
        _attend(change, _leaving(change, change.entry(number, version), from_round, removed=removed))


def miss(tournament_file: Path, number: int, *rounds: int, version: int | None = None, who: str) -> None:
    """Just these rounds, which score nothing. Any that he was to miss before, he now plays."""
    with changing_roster(tournament_file, who, "miss" if rounds else "attend") as change:
        for round in rounds:
            change.opened.check_round(round)
        _attend(change, replace(change.entry(number, version), missed=tuple(sorted(set(rounds)))))


def disqualify(
    tournament_file: Path, number: int, from_round: int | None, *, version: int | None = None, who: str
) -> None:
    """He loses his place and, from this round on, his seats. His opponents keep their results."""
    with changing_roster(tournament_file, who, "disqualify") as change:
        known = change.entry(number, version)
        if from_round and (known.last_round is None or from_round <= known.last_round):
            known = _leaving(change, known, from_round, removed=True)
        change.trial.warnings.append(Note("players.will-be-disqualified", {"name": known.name}))
        _attend(change, replace(known, disqualified=True))


def reinstate(tournament_file: Path, number: int, *, version: int | None = None, who: str) -> None:
    """Lifts a disqualification. If it took his seats, he plays again in the rounds that have no sheets."""
    with changing_roster(tournament_file, who, "reinstate") as change:
        known = replace(change.entry(number, version), disqualified=False)
        if known.removed and known.last_round is not None:
            gone_by = range(known.last_round + 1, change.opened.first_open_round)
            if not (gone_by and change.opened.rules.forfeit):  # forfeited rounds stay lost
                known = replace(known, last_round=None, removed=False, missed=tuple(sorted({*known.missed, *gone_by})))
        _attend(change, known)


def substitute(
    tournament_file: Path,
    number: int,
    entry: Entry,
    from_round: int,
    *,
    one_round: bool = False,
    version: int | None = None,
    who: str,
) -> Entry:
    """The substitute gets a start number and results of his own, and plays for the same team and pair."""
    with changing_roster(tournament_file, who, "substitute") as change:
        field, leaving = change.opened.field, change.entry(number, version)
        change.opened.check_round(from_round)
        rounds = field.rounds[from_round - 1 : from_round if one_round else None]
        change.check_no_results(number, rounds)
        for other in field.ranked:
            if other.replaces == number and (shared := list(filter(other.plays, rounds))):
                raise Refusal("players.has-substitute", name=leaving.name, substitute=other.name, round=shared[0])
        inherited = replace(
            entry,
            club=entry.club or (leaving.club if field.sides else ""),
            team=entry.team or leaving.team,
            pair=entry.pair or leaving.pair,
            replaces=leaving.replaces or number,
        )
        [coming] = change.add(
            [replace(inherited, first_round=from_round, last_round=from_round if one_round else None)]
        )
        if one_round:
            change.put(replace(leaving, missed=tuple(sorted({*leaving.missed, from_round}))))
        elif leaving.last_round is None or leaving.last_round >= from_round:
            change.put(replace(leaving, last_round=from_round - 1, removed=False))
        seating = change.opened.again().field.seating
        change.opened.put_seating(change.edit, renumbered(seating, {number: coming.number}, rounds))
        change.trial.about.add(number)
        return coming


def _leaving(change: RosterChange, known: Entry, from_round: int | None, *, removed: bool) -> Entry:
    if from_round is None:
        return replace(known, last_round=None, removed=False)
    change.opened.check_round(from_round)
    return replace(known, last_round=from_round - 1, removed=removed)


def _attend(change: RosterChange, entry: Entry) -> None:
    field = change.opened.field
    known = field.entries[entry.number]
    if entry == known:
        raise Refusal("players.no-change")
    left = [round for round in field.rounds if known.plays(round) and not entry.plays(round)]
    if field.rules.forfeit and entry.removed:
        left = [round for round in left if round != (entry.last_round or 0) + 1]  # he may have begun that one
    change.check_no_results(entry.number, left)
    back = [round for round in field.rounds if entry.plays(round) and not known.plays(round)]
    for other in field.ranked:
        if other.replaces == entry.number and (shared := list(filter(other.plays, back))):
            context = {"name": entry.name, "substitute": other.name, "round": shared[0]}
            change.trial.found.append(Note("players.beside-substitute", context))
    change.put(entry)
