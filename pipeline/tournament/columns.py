"""Whom each column of a sheet can mean, by what is typed or written over it, with "none of them" as a candidate."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from pipeline.lettering import Writing, plain
from pipeline.tournament.field import Field
from pipeline.tournament.name_forms import are_alike, forms_of, look_alikes, pet_names, with_generations
from pipeline.tournament.names import words_of

if TYPE_CHECKING:
    from pipeline.tournament.lexicon import Lexicon

# All in nats. The first five were fitted on generated heads, seeds 0 and 1: see `benchmarks.head_thresholds`.
PER_LETTER = 2.0  # a longer name explains more ink, so it may fit each letter less well
UNKNOWN_NAME = -3.0  # how well "none of them" fits any ink
NOT_ENTERED = 4.0  # by which a name that is nobody's must fit better than an entrant's, to be taken for a stranger's
UNLIKE_LEAD = 1.0  # by which an entrant must fit better than anybody from another table
ALIKE_LEAD = 7.0  # the same, where their names look alike
NUMBER_LEAD = 3.0  # chosen: the same for start numbers, any two of which are a digit or two apart
LEGIBLE = 7.0  # chosen: a known name that fits this well is taken to be what stands there
RARE_FORM = 3.0  # chosen: each way to add an initial or a number is some twenty times rarer than the name alone
CERTAIN = 20.0  # chosen: the odds for what is typed, or was read with certainty
CONTRADICTED = 6.0  # chosen: by which something else must fit better than a start number's name, to be asked about
CLEAR_LETTER = -0.3  # chosen: writing whose likeliest spelling has this likelihood for each letter is legible
NUMBER_MODEL_SHARE, UNSEEN_NUMBER = 0.85, -11.0  # chosen: of the two models, it is the better at digits


@dataclass(frozen=True)
class ColumnHead:
    odds: Mapping[int, float] = field(default_factory=dict)  # by start number: the log odds against "none of them"
    rivals: Mapping[int, frozenset[int]] = field(default_factory=dict)  # for each who fits: whom else it may spell
    is_blank: bool = False
    is_legible: bool = True

    @classmethod
    def of(cls, entrants: set[int]) -> "ColumnHead":
        return cls(dict.fromkeys(entrants, CERTAIN))

    @cached_property
    def fitting(self) -> set[int]:
        return {entrant for entrant, odds in self.odds.items() if odds > 0}

    @cached_property
    def only(self) -> int | None:
        """The one entrant whom it means, whatever the seating."""
        clear = [entrant for entrant in self.fitting if not self.rivals.get(entrant)]
        return clear[0] if len(clear) == 1 else None

    def favours(self, entrant: int) -> bool:
        """Whether it fits the entrant, and better than any rival."""
        rivals = self.rivals.get(entrant, ())
        return entrant in self.fitting and all(self.odds[entrant] > self.odds[rival] + UNLIKE_LEAD for rival in rivals)

    def contradicts(self, entrant: int) -> bool:
        """An initial is too little ink to lead by much, but it may be all that tells a man from his wife."""
        is_far_behind = self.odds.get(entrant, -inf) < max([0, *self.odds.values()]) - CONTRADICTED
        return self.is_legible and (is_far_behind or self.only not in (None, entrant))


class Match(NamedTuple):
    """The form of an entrant's name that fits some writing best."""

    odds: float
    form: str


BLANK = ColumnHead(is_blank=True, is_legible=False)


class RosterNames:
    """Every form of every entrant's name. It remembers the handwriting that it has been asked about."""

    def __init__(self, entrants: tuple[tuple[str, str, int], ...], are_pairs: bool) -> None:
        self.entrants, self.are_pairs = entrants, are_pairs
        self.written = lru_cache(maxsize=20_000)(self._written)

    @cached_property
    def bearers(self) -> dict[str, dict[int, bool]]:
        """For each form: whose it is, and whether it is a usual one for them."""
        bearers: dict[str, dict[int, bool]] = defaultdict(dict)
        for name, surname, number in self.entrants:
            for form, is_usual in forms_of(name, surname, number, self.are_pairs).items():
                bearers[form][number] = is_usual
        for form, number in () if self.are_pairs else with_generations(self.entrants):
            bearers[form].setdefault(number, False)
        return dict(bearers)

    @cached_property
    def lexicon(self) -> "Lexicon":
        from pipeline.tournament.lexicon import Lexicon

        return Lexicon(self.bearers.keys() | pet_names().keys())

    def typed(self, text: str) -> set[int]:
        """Spaces count here: "Kowalska" is not "Kowalsk, A."."""
        words = plain(text).split()
        bearers = self.bearers.get("".join(words), {})
        return {number for number, is_usual in bearers.items() if is_usual or len(words) > 1 or self.are_pairs}

    def _written(self, writing: Writing) -> ColumnHead:
        from pipeline.tournament.lexicon import Lexicon, likeliest_spelling

        fits = fits_in(self.lexicon, writing)
        closest = sorted(fits.keys() & self.bearers.keys(), key=lambda form: (fits[form], form))[-2:]
        freely = likeliest_spelling(writing) or "x"
        strangers = {alike for form in closest if form.isalpha() for alike in look_alikes(form)}
        strangers.update(str(number) for number, _ in writing.numbers)
        more = fits_in(Lexicon({*strangers, freely}), writing)
        fits |= {form: more[form] for form in strangers}
        nobody = max([UNKNOWN_NAME, *(fit - NOT_ENTERED for form, fit in fits.items() if form not in self.bearers)])

        matches: dict[int, Match] = {}
        for form, fit in fits.items():
            for number, is_usual in self.bearers.get(form, {}).items():
                odds = fit - nobody - RARE_FORM * (not is_usual)
                if number not in matches or (odds, form) > matches[number]:
                    matches[number] = Match(odds, form)
        rivals = {number: self.rivals(number, matches) for number, match in matches.items() if match.odds > 0}
        is_clear = more[freely] > (PER_LETTER + CLEAR_LETTER) * len(freely)
        is_legible = len(freely) > 2 and (is_clear or max(fits.values()) > LEGIBLE)
        return ColumnHead({number: match.odds for number, match in matches.items()}, rivals, is_legible=is_legible)

    def rivals(self, entrant: int, matches: dict[int, Match]) -> frozenset[int]:
        """Those with another name that fits nearly as well. The reader's own errors turn a name into its look-alike."""
        own = matches[entrant]

        def lead_over(other: Match) -> float:
            if own.form.isdecimal():
                return NUMBER_LEAD
            return ALIKE_LEAD if are_alike(own.form, other.form) else UNLIKE_LEAD

        return frozenset(
            number
            for number, other in matches.items()
            if other.odds > own.odds - ALIKE_LEAD and entrant not in self.bearers[other.form]
            if other.odds > own.odds - lead_over(other)
        )


def fits_in(lexicon: "Lexicon", writing: Writing) -> dict[str, float]:
    likelihoods, numbers = lexicon.likelihoods(writing), dict(writing.numbers)
    for form in filter(str.isdecimal, likelihoods if numbers else ()):
        by_words, by_numbers = max(likelihoods[form], UNSEEN_NUMBER), numbers.get(int(form), UNSEEN_NUMBER)
        likelihoods[form] = by_words + NUMBER_MODEL_SHARE * (by_numbers - by_words)
    return {form: likelihood + PER_LETTER * len(form) for form, likelihood in likelihoods.items()}


_roster = lru_cache(maxsize=4)(RosterNames)


def roster_of(tournament: Field) -> RosterNames:
    entrants = tuple((entry.name, entry.surname, entry.number) for entry in tournament.entries.values())
    return _roster(entrants, tournament.rules.entrant == "pair")


def typed_column(text: str, tournament: Field, roster: RosterNames) -> ColumnHead:
    """An entrant's whole name or start number means that entrant, even where it is also a part of another's."""
    if not words_of(text):
        return BLANK
    return ColumnHead.of(
        tournament.named(text) or roster.typed(text) or tournament.partly_named(text, tournament.entries)
    )


def numbers_the_columns(writings: Sequence[Writing]) -> bool:
    """1, 2, 3, 4 from the left is how many a form heads its columns, whoever plays."""
    from pipeline.tournament.lexicon import likeliest_spelling

    return bool(writings) and all(
        at in dict(writing.numbers[:1]) or (bool(writing.costs) and likeliest_spelling(writing) == str(at))
        for at, writing in enumerate(writings, 1)
    )


def written_column(writing: Writing, roster: RosterNames) -> ColumnHead:
    if not (writing.costs and roster.entrants):
        return BLANK
    column = roster.written(writing)
    return replace(column, is_legible=False) if writing.struck else column
