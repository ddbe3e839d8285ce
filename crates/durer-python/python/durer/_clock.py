"""A call's time limit, which also covers turning a large input into text."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

MOST_SECONDS = 1e15
# A small input is always read whole, so that even a limit of 0 gives a full result.
GRACE_SECONDS = 0.5


def seconds(limit: float) -> float:
    """A time limit for JSON, which has no infinity."""
    return min(float(limit), MOST_SECONDS)


class Clock:
    def __init__(self, limit: float | None) -> None:
        if limit is not None and not limit >= 0:
            raise ValueError("time_limit must be a number of seconds, from 0 up")
        self._limit = None if limit is None else seconds(limit)
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def left(self) -> float | None:
        return None if self._limit is None else max(0.0, self._limit - self.elapsed())

    def through(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, or TimeoutError once the time is up."""
        longest = math.inf if self._limit is None else self._limit + GRACE_SECONDS
        for item in items:
            if self.elapsed() > longest:
                raise TimeoutError("the time limit came before the end")
            yield item
