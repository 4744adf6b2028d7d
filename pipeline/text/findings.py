"""A finding in words that a judge can read out: the slip, the likeliest fix, and what that changes."""

from collections.abc import Iterator, Sequence
from typing import Any

from pipeline.sheet import Finding, Value
from pipeline.wording import number, say


def explain(finding: Finding, language: str = "en", names: Sequence[str] = ()) -> str:
    """`names` are the heads of the columns."""
    context = finding.context
    of_sets = context.get("of_sets", "set" in context)

    def row(values: Sequence[Value], signed: bool = not of_sets) -> str:
        between = ", " if language == "en" or all(not (value or 0) % 1 for value in values) else "; "
        return between.join(number(value or 0, language, signed=signed) for value in values)

    def words(key: str, **more: Any) -> str:
        return say(f"findings.{key}", language, **{**shown, **more})

    def who(column: int) -> str:
        return names[column] if column < len(names) and names[column] else words("column", column=column + 1)

    signed = not of_sets and finding.code != "wrong-big-points"
    single = {key: value for key, value in context.items() if key != "as_likely"}
    shown = {key: row(value, signed) if isinstance(value, tuple | list) else value for key, value in single.items()}
    shown["as_likely"] = " / ".join(map(row, context.get("as_likely", ())))
    shown["suggestion"] = row(finding.suggestion or (), signed)
    shown["sum"] = number(sum(context.get("value", ())), language, signed=True)
    shown["name"] = words("game" if of_sets else "hand") if "hand" in context else ""
    everyone = len(finding.columns) == len(finding.suggestion or ())
    shown["who"] = words("every-column") if everyone else ", ".join(map(who, finding.columns))
    if "penalty" in context:
        fined = min(range(len(context["penalty"])), key=context["penalty"].__getitem__)
        shown |= {"fined": who(fined), "penalty": number(context["penalty"][fined], language)}
    for key in ("claimed_places", "fixed_places", "claimed_big", "fixed_big"):
        shown[key] = row(context.get(key, ()), signed=False)
    return " ".join(map(words, sentences(finding)))


def sentences(finding: Finding) -> Iterator[str]:
    code, context = finding.code, finding.context
    if code in ("missing-hand", "extra-hand"):
        yield f"{code}-in-set" if "set" in context else code
        yield from (key for key in ("counted", "uncounted") if key in context)
        if "hand" in context:
            yield "skipped-number"
        if "penalty" in context:
            yield "penalty-for-hand"
        return
    yield f"{code}-running" if context.get("running") and code in ("unbalanced-hand", "illegal-hand") else code
    if "points" in context and code != "hidden-penalty" and any(context["points"]):
        yield "fix"
    yield from (key.replace("_", "-") for key in ("as_likely", "strikes", "penalty_left_out") if key in context)
    if "changes_totals" in context and code not in ("wrong-big-points", "hidden-penalty"):
        if not context["changes_totals"]:
            yield "totals-stay"
        else:
            yield "totals-change"
            if context["claimed_places"] != context["fixed_places"]:
                yield "places-change"
            else:
                yield "big-points-change" if context["changes_places"] else "places-stay"
    if "penalty" in context and code != "hidden-penalty":
        yield "penalty-explains"
    if "fine" in context:
        yield "fine"
