"""How often one device may do a thing."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable

from starlette.requests import HTTPConnection

MINUTE = 60  # seconds


class Rate:
    """At most `limit` times in any minute, for each address. Used from the event loop only."""

    def __init__(self, limit: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.limit = limit
        self.clock = clock
        self.times: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=limit))

    def wait(self, address: str) -> int:
        """The seconds until this address may go on; 0 if it may now."""
        times = self.times[address]
        if len(times) < self.limit:
            return 0
        return max(0, math.ceil(times[0] + MINUTE - self.clock()))

    def count(self, address: str) -> None:
        self.times[address].append(self.clock())


def device(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
