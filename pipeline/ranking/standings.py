"""One tournament's rankings: entrants, pairs, teams, clubs, a club match, the prize hand, and categories."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pipeline.ranking.categories import categories
from pipeline.ranking.model import Prizes, Ranking, Standing, Unplaced
from pipeline.ranking.places import Contribution, with_places
from pipeline.tournament.field import Field, groups
from pipeline.verdict.result import Result

Byes = Mapping[int, Sequence[int]]


def rankings(field: Field, tables: Sequence[Result], byes: Byes, prizes: Prizes) -> dict[str, Ranking]:
    """All that have somebody in them, in the order in which they are shown."""
    players = entrants(field, tables, byes)
    found = [club_match(field, tables), players]
    pairs = groups(field.ranked, "pair") if field.rules.entrant == "player" else {}
    if any(len(members) > 1 for members in pairs.values()):
        found.append(of_groups(replace(players, key="pairs", of="pair"), pairs, field))
    if not field.sides:
        found.append(teams(players, "team", field, prizes.team_best))
    if prizes.clubs:
        found.append(teams(players, "club", field, prizes.team_best))
    named = {name: members for column in prizes.columns for name, members in categories(field.ranked, column).items()}
    for at, (name, members) in enumerate(named.items(), 1):
        found.append(among(replace(players, key=f"category-{at}", category=name), members, field))
    found.append(prize_hands(players, tables, field))
    return {ranking.key: ranking for ranking in found if ranking.lines or ranking is players}


def entrants(field: Field, tables: Sequence[Result], byes: Byes) -> Ranking:
    rules, line_of = field.rules, {entry.number: at for at, entry in enumerate(field.ranked)}
    lines = tuple(
        Standing(
            field.displayed[entry.number].name,
            entry.number,
            entry.club,
            unplaced=Unplaced.DISQUALIFIED if entry.disqualified else None,
            byes=len(byes.get(entry.number, ())),
        )
        for entry in field.ranked
    )
    rounds = [
        Contribution(line_of[player], {name: values[column] for name, values in table.scores.items()})
        for table in tables
        for column, player in enumerate(table.players)
        if player in line_of
    ]
    # A bye is worth the entrant's own average, so each round that he played pays its share of it.
    played = Counter(one.line for one in rounds)
    for_byes = [
        Contribution(one.line, {name: value * count / played[one.line] for name, value in one.scores.items()}, played=0)
        for one in rounds
        if (count := lines[one.line].byes)
    ]
    others = tuple(name for name in rules.scores if name not in rules.ranking)
    ranking = Ranking("players", rules.entrant, rules.ranking, others, lines=lines)
    return with_places(ranking, rounds + for_byes, field.tournament.language)


def among(players: Ranking, numbers: set[int], field: Field) -> Ranking:
    lines = tuple(line for line in players.lines if line.number in numbers)
    own = [Contribution(at, line.scores, line.played) for at, line in enumerate(lines)]
    return with_places(replace(players, lines=lines), own, field.tournament.language)


def teams(players: Ranking, label: str, field: Field, best: int | None) -> Ranking:
    """`label` is "team" or "club". Unless `best` is given, as many members count as the smallest team has."""
    members = groups(field.ranked, label)
    sizes = [len(places_in_team(numbers, field)) for numbers in members.values()]
    counted = best or min(sizes, default=0)
    cut = counted if any(size > counted for size in sizes) else None
    return of_groups(replace(players, key=f"{label}s", of=label, best=cut), members, field)


def places_in_team(numbers: Sequence[int], field: Field) -> list[list[int]]:
    """A member and his substitutes hold one place."""
    holders = defaultdict(list)
    for number in numbers:
        first = number
        while field.entries[first].replaces in numbers:
            first = field.entries[first].replaces
        holders[first].append(number)
    return list(holders.values())


def of_groups(players: Ranking, members: Mapping[str, Sequence[int]], field: Field) -> Ranking:
    """A disqualified member gives his group nothing."""
    counting = {line.number: line for line in players.lines if line.played and not line.unplaced}
    contributions = []
    for at, numbers in enumerate(members.values()):
        for place in places_in_team(numbers, field):
            if own := [counting[number] for number in place if number in counting]:
                scores = {name: sum(line.scores[name] for line in own) for name in players.scores}
                contributions.append(Contribution(at, scores, sum(line.played for line in own), tuple(place)))
    lines = tuple(Standing(name, members=tuple(numbers)) for name, numbers in members.items())
    return with_places(replace(players, lines=lines), contributions, field.tournament.language)


def club_match(field: Field, tables: Sequence[Result]) -> Ranking:
    """The higher sum wins. Every table has one entrant of each side, so a bye costs neither side anything."""
    if not field.sides:
        return Ranking("match", "club", ())
    played = entrants(field, tables, {})
    first, *others = played.scores
    match = replace(played, key="match", of="club", deciding=(first,), other_scores=tuple(others))
    return of_groups(match, field.sides, field)


def prize_hands(players: Ranking, tables: Sequence[Result], field: Field) -> Ranking:
    """Those who played the hand that the rules give a prize for, by how often."""
    won = Counter[int]()
    for table in tables:
        won.update(dict(zip(table.players, table.prizes, strict=False)))
    lines = tuple(replace(line, byes=0) for line in players.lines if won[line.number])
    ranking = Ranking("prize_hands", players.of, ("prize_hands",), lines=lines, prize_name=field.rules.prize_name)
    counts = [Contribution(at, {"prize_hands": won[line.number]}) for at, line in enumerate(lines)]
    return with_places(ranking, counts, field.tournament.language) if lines else ranking
