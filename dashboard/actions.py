"""What a widget sends, as typed actions.

An action is a dataclass. `data-do="set-aside"` in a template makes a `SetAside`, whose fields are filled from the
`data-` attributes around the button and from the named boxes of its `.group`. A tuple takes all boxes of its name.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields
from enum import Enum
from typing import Any, get_args, get_origin, get_type_hints

from dashboard.fields import value_of, whole
from pipeline.refusal import Refusal
from pipeline.sheet import Value

Sent = Mapping[str, str | list[str]]

READERS: dict[object, Callable[[str], object]] = {
    str: str,
    int: int,
    float: float,
    bool: lambda text: text.lower() in ("yes", "true", "on"),
    int | None: whole,  # these two are what people type, so a typo is refused with a message
    Value: value_of,
}


def taken_by(answer: Callable[[Any], object]) -> tuple[type, ...]:
    """The actions that the answer's one parameter is annotated with: `def answer(action: Save | Drop)`."""
    [annotation] = [hint for name, hint in get_type_hints(answer).items() if name != "return"]
    return get_args(annotation) or (annotation,)


def decode(sent: Sent, actions: Iterable[type]) -> Any:
    texts = {_snake_case(name): [value] if isinstance(value, str) else value for name, value in sent.items()}
    action = next((action for action in actions if _snake_case(action.__name__) == _snake_case(texts["do"][0])), None)
    if action is None:  # the page has moved on since the button was drawn
        raise Refusal("screen.page-changed")
    hints = get_type_hints(action)
    values: dict[str, object] = {}
    for field in fields(action):
        hint = hints[field.name]
        if get_origin(hint) is tuple:
            values[field.name] = tuple(_read(text, get_args(hint)[0]) for text in texts.get(field.name, []))
        elif field.name in texts or field.default is MISSING:
            values[field.name] = _read(texts[field.name][0], hint)
    return action(**values)


def _read(text: str, hint: Any) -> object:
    return hint(text) if isinstance(hint, type) and issubclass(hint, Enum) else READERS[hint](text)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", name).lower()
