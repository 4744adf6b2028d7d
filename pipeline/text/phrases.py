"""What the use cases return, in the user's language."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pipeline.refusal import Refusal
from pipeline.sheet import Finding, Values
from pipeline.text.findings import explain
from pipeline.verdict.record import Act, Ask, Question, Ruling, State
from pipeline.wording import messages, number, say

if TYPE_CHECKING:
    from pipeline.tournament.results import Missing
    from pipeline.usecases.shown import Change


def worded(key: str, language: str, context: Mapping[str, Any]) -> str:
    causes = {name: refusal(value, language) for name, value in context.items() if isinstance(value, Refusal)}
    return say(key, language, **{**context, **causes})


def refusal(error: Refusal, language: str = "en") -> str:
    return worded(error.key, language, error.context)


def finding(found: Finding, language: str = "en", names: Sequence[str] = ()) -> str:
    """The audit's findings have bare codes; a refusal or a question about a sheet has a message's whole key."""
    if "." in found.code:
        return worded(found.code, language, found.context)
    return explain(found, language, names)


def question(asked: Question, language: str = "en", names: Sequence[str] = ()) -> str:
    if asked.finding and asked.ask is not Ask.DOUBT:
        return finding(asked.finding, language, names)
    return say(f"tournament.ask-{asked.ask}", language)


def values(row: Values, language: str = "en") -> str:
    return " ".join("–" if value is None else number(value, language, signed=True) for value in row)


def ruling(given: Ruling, language: str = "en") -> str:
    if given.act is Act.AMEND and given.row is None:
        return f"{say('tournament.add-hand', language)}: {values(given.values, language)}"
    if given.act is Act.OVERRULE and not given.values:
        return say("tournament.paper-stands", language)
    name = say(f"tournament.act-{given.act}", language)
    return f"{name}: {values(given.values, language)}" if given.values else name


def reasons(language: str = "en") -> list[str]:
    return [text for key, text in messages(language, "tournament").items() if key.startswith("reason-")]


def state(of_sheet: State, language: str = "en") -> str:
    return say(f"tournament.state-{of_sheet}", language)


def where(round: int | None, table: int | None, language: str = "en", by_sets: bool = False) -> str:
    parts = {"tournament.set" if by_sets else "tournament.round": round, "tournament.table": table}
    return ", ".join(say(key, language, number=value) for key, value in parts.items() if value).capitalize()


def missing(lacking: "Missing", language: str = "en", by_sets: bool = False) -> str:
    why = say(f"tournament.missing-{lacking.why}", language)
    place = where(lacking.round, lacking.table, language, by_sets)
    return f"{place}: {why}" if place else why[0].upper() + why[1:]


def change(logged: "Change", language: str = "en") -> str:
    return say(f"tournament.did-{logged.what}", language)
