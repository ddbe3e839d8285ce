"""A call's time limit, which also covers turning a large input into text."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

# JSON has no infinity.
MOST_SECONDS = 1e15
# A small input is always read whole, so that even a limit of 0 gives a full result.
GRACE_SECONDS = 0.5


class Clock:
    def __init__(self, limit: float | None, *, is_running: bool = True) -> None:
        if limit is not None and not limit >= 0:
            raise ValueError("time_limit must be a number of seconds, from 0 up")
        self._limit = None if limit is None else min(float(limit), MOST_SECONDS)
        self._is_running = is_running
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started if self._is_running else 0.0

    def left(self) -> float | None:
        return None if self._limit is None else max(0.0, self._limit - self.elapsed())

    def through(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, or TimeoutError once the time is up."""
        longest = math.inf if self._limit is None else self._limit + GRACE_SECONDS
        for item in items:
            if self.elapsed() > longest:
                raise TimeoutError("the time limit came before the end")
            yield item
