"""What the use cases return, in the user's language."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pipeline.game.rules import Terms
from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Values
from pipeline.text.defaults import prize_words, with_who
from pipeline.text.findings import explain
from pipeline.verdict.record import Act, Ask, Question, Ruling, State
from pipeline.verdict.result import Result
from pipeline.wording import messages, number, say

if TYPE_CHECKING:
    from pipeline.tournament.missing import Missing

USUAL_TERMS = Terms()


def worded(key: str, language: str, context: Mapping[str, Any]) -> str:
    causes = {name: refusal(value, language) for name, value in context.items() if isinstance(value, Refusal)}
    return say(key, language, **{**with_who(context, language), **causes})


def refusal(error: Refusal, language: str = "en") -> str:
    return worded(error.key, language, error.context)


def finding(found: Finding, language: str = "en", names: Sequence[str] = ()) -> str:
    """The audit's findings have bare codes; a refusal or a question about a sheet has a message's whole key."""
    if "." in found.code:
        void = [say("rulings.wrong-table-void", language)] if found.context.get("void") else []
        return " ".join([worded(found.code, language, found.context), *void])
    return explain(found, language, names)


def question(asked: Question, language: str = "en", names: Sequence[str] = ()) -> str:
    if asked.finding and asked.ask is not Ask.DOUBT:
        return finding(asked.finding, language, names)
    if asked.ask is Ask.PRIZE:
        points = max(value or 0 for value in asked.written)
        return say(f"tournament.ask-{Ask.PRIZE}", language, points=points, **prize_words(asked.prize_name, language))
    return say(f"tournament.ask-{asked.ask}", language)


def values(row: Values, language: str = "en") -> str:
    return " ".join("–" if value is None else number(value, language, signed=has_minus(row)) for value in row)


def has_minus(row: Values) -> bool:
    return any((value or 0) < 0 for value in row)


def ruling(given: Ruling, language: str = "en", names: Sequence[str] = ()) -> str:
    """As it is offered. `names` are those of its result's entrants."""
    if given.act is Act.OVERRULE and not given.values:
        return say("tournament.paper-stands", language)
    act = "add-hand" if given.act is Act.AMEND and given.row is None else f"act-{given.act}"
    return ": ".join(filter(None, (say(f"tournament.{act}", language), ruling_values(given, language, names))))


def ruled(result: Result, given: Ruling, language: str, names: Sequence[str]) -> str:
    """As it is published: what was ruled, on which of the result's hands, and for whom."""
    act = "added" if given.act is Act.AMEND and given.row is None else given.act
    hand = next((line.hand for line in result.lines if given.row is not None and line.row == given.row), None)
    text = say(f"rulings.given-{act}", language) + (f" (#{hand})" if hand else "")
    return ": ".join(filter(None, (text, ruling_values(given, language, names))))


def ruling_values(given: Ruling, language: str, names: Sequence[str]) -> str:
    """Each under its entrant's name, where those are known. What is added names only those whom it concerns."""
    if not given.values or not names or not all(names) or len(given.values) % len(names):
        return values(given.values, language)
    each = len(given.values) // len(names)
    added = given.act in (Act.PENALTY, Act.FORFEIT)
    signed = added or has_minus(given.values)
    own = [given.values[first : first + each] for first in range(0, len(given.values), each)]
    return ", ".join(
        f"{name} {' + '.join(number(value or 0, language, signed=signed) for value in cells)}"
        for name, cells in zip(names, own, strict=True)
        if any(cells) or not added
    )


def reasons(language: str = "en") -> list[str]:
    return [text for key, text in messages(language, "tournament").items() if key.startswith("reason-")]


def state(of_sheet: State, language: str = "en") -> str:
    return say(f"tournament.state-{of_sheet}", language)


def where(round: int | None, table: int | None, language: str = "en", terms: Terms = USUAL_TERMS) -> str:
    parts = {f"tournament.{terms.round}": round, "tournament.table": table}
    return ", ".join(say(key, language, number=value) for key, value in parts.items() if value).capitalize()


def tables(numbers: Sequence[int], language: str) -> str:
    """Such as "tables 1–4, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return say("results.tables", language, count=len(numbers), tables=text)


def moment(when: str) -> str:
    """An ISO 8601 time, to the minute."""
    return when[: len("2027-03-14T20:15")].replace("T", " ")


def why_missing(lacking: "Missing", language: str) -> str:
    return say(f"tournament.missing-{lacking.why}", language, **prize_words(lacking.prize_name, language))


def missing(lacking: "Missing", language: str = "en", terms: Terms = USUAL_TERMS) -> str:
    why = why_missing(lacking, language)
    why += f" ({say('rulings.tables-n', language, count=lacking.count)})" if lacking.count > 1 else ""
    place = where(lacking.round, lacking.table, language, terms)
    return f"{place}: {why}" if place else why[0].upper() + why[1:]
