"""A finding in one sentence that a judge can read out: the slip, and its likeliest explanation."""

from collections.abc import Mapping, Sequence
from typing import Any

from pipeline.sheet import Finding, Value
from pipeline.wording import number, say

MOST_CELLS_NAMED = 2  # a fix of more cells is given as a whole line


def explain(finding: Finding, language: str = "en", names: Sequence[str] = ()) -> str:
    """`names` are the entrants', from the left."""
    parts = placeholders(finding, language, names)
    keys = filter(None, (slip_key(finding), explanation_key(finding)))
    return "".join(say(f"findings.{key}", language, **parts) for key in keys) + "."


def outcome_table(outcomes: Sequence[Mapping[str, Any]], language: str, names: Sequence[str] = ()) -> list[str]:
    """Aligned lines of text: each entrant's total and place as written, and under each fix. Empty if none differ."""
    if len({(*outcome["totals"], *outcome["places"]) for outcome in outcomes}) < 2:
        return []
    table = [["", *names]] if len(names) == len(outcomes[0]["totals"]) else []
    for outcome in outcomes:
        line = ", ".join(number(value or 0, language) for value in outcome["fix"] or ())
        label = say("findings.with-fix" if line else "findings.as-written", language, line=line)
        cells = zip(outcome["totals"], outcome["places"], strict=True)
        table.append([label, *(f"{number(total, language)} ({place}.)" for total, place in cells)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for label, *cells in table]


def slip_key(finding: Finding) -> str:
    code, context = finding.code, finding.context
    if "set" in context:
        return f"{code}-in-result"
    if context.get("running") and code in ("unbalanced-hand", "illegal-hand"):
        return f"{code}-running"
    return f"{code}-in-hand" if context.get("names_hand") else code


def explanation_key(finding: Finding) -> str | None:
    """Of all that might explain the slip, the one thing that the judge most needs to hear."""
    code, context = finding.code, finding.context
    if code in ("missing-hand", "extra-hand"):
        clues = {
            "penalty": "penalty-for-hand",
            "hand": "skipped-number",
            "counted": "counted",
            "uncounted": "uncounted",
        }
    elif code == "hidden-penalty":
        clues = {}
    else:
        clues = {
            "penalty": "penalty-explains",
            "as_likely": "ask",
            "strikes": "strikes",
            "penalty_left_out": "left-out",
        }
        if any(context.get("points", ())):
            clues["points"] = "fix-cells" if len(finding.columns) <= MOST_CELLS_NAMED else "fix-line"
    return next((key for clue, key in clues.items() if clue in context), None)


def placeholders(finding: Finding, language: str, names: Sequence[str]) -> dict[str, Any]:
    context, columns = finding.context, finding.columns
    signed = context.get("signed", False) and finding.code != "wrong-big-points"
    terms = context.get("terms", {"round": "round", "hand": "hand"})
    column_names = context.get("column_names") or ("",)

    def word(key: str, **parts: Any) -> str:
        return say(f"findings.{key}", language, **parts)

    def listed(values: Sequence[Value]) -> str:
        between = ", " if language == "en" or all(not (value or 0) % 1 for value in values) else "; "
        return between.join(number(value or 0, language, signed=signed) for value in values)

    def who(column: int) -> str:
        entrant, own_column = divmod(column, len(column_names))
        if entrant >= len(names) or not names[entrant]:
            return word("column", column=column + 1)
        return f"{names[entrant]}, {column_names[own_column]}" if own_column else names[entrant]

    parts = {key: listed(context[key]) for key in ("value", "totals", "counted") if key in context}
    parts["games"] = word(f"{terms['hand']}s")
    if "hand" in context:
        parts["name"] = word(terms["hand"], hand=context["hand"])
    if "set" in context:
        parts["result"] = word(terms["round"], round=context["set"])
    if "sum" in context:
        parts["sum"] = listed([context["sum"]])
    if finding.suggestion:
        parts["suggestion"] = listed(finding.suggestion)
        parts["wrong"] = listed([context["written"][column] for column in columns])
        parts["right"] = listed([finding.suggestion[column] for column in columns])
        parts["who"] = word("every-column") if len(columns) == len(finding.suggestion) else "; ".join(map(who, columns))
    if penalty := context.get("penalty"):
        parts |= {"fined": who(penalty.index(min(penalty))), "penalty": number(min(penalty), language)}
    return {**context, **parts}
