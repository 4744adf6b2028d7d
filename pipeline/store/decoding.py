"""Loading many stored values again, when a change has left most of them as they were."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class CachingDecoder(Generic[T]):
    """Keeps the values of its latest load. They go by their bytes, so none can be out of date, whoever has written."""

    def __init__(self, decode: Callable[[bytes], T]) -> None:
        self.decode = decode
        self.latest: dict[bytes, T] = {}

    def load(self, bodies: Sequence[bytes]) -> list[T]:
        known = self.latest
        self.latest = loaded = {body: known[body] if body in known else self.decode(body) for body in bodies}
        return [loaded[body] for body in bodies]
