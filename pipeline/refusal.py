"""The one error that users see."""

from typing import Any


class Refusal(Exception):
    """A file or request that cannot be taken. `key` names the message with the reason and the remedy."""

    def __init__(self, key: str, **context: Any) -> None:
        super().__init__(key)
        self.key = key
        self.context = context
