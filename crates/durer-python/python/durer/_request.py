"""Turns a call's puzzles and keywords into a job of the engine, and waits for its reply."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from . import _engine
from ._clock import Clock
from ._input import Number, Puzzle, as_cell, as_input, as_pool, several

if TYPE_CHECKING:
    from ._engine import Reply

MOST_THREADS = 1024
SEARCH_KEYWORDS = {"strategy", "seed", "threads", "time_limit", "progress"}


class Note(UserWarning):
    """Something that the command would say on standard error, such as "0 is read as a blank"."""


class Options(TypedDict, total=False):
    """The keywords that every function of a puzzle takes, named as on the command line.

    values: a range, some numbers, a Path, or text such as "2..30:2", "1,primes" or "any".
    sum, product: the line sum, or the product of a line. `solve` also takes "min" and "max".
    kind: one or several of "semi", "pandiagonal", "associative", "most-perfect", "compact",
        "complete", "franklin", "concentric", "bimagic", "trimagic", "multiplicative", "add-mult",
        "heterosquare" and "antimagic".
    rule: one or several rules of your own, such as "r1c1 + r2c3 = 10" or "r1c2 < r2c1".
    repeats: whether a value may be used any number of times.
    row_sums, column_sums: a total for each row or column, or None to leave one free.
    shape: what the cells make, such as "rectangle" or "hexagon".
    blank, input_format, lines, columns, totals, sheet, decimal_comma, encoding: how a text or a
        file is read.
    strategy: "auto", or a pruning level with any settings, such as "forced+value=middle". It is
        only for `solve`, `count`, `solutions`, `bench` and `export`.
    seed: for the random choices.
    threads: the default is one for each CPU.
    time_limit: in seconds. The result then has the status "stopped", and says what is known.
    progress: is called ten times a second with the share that is done, from 0 to 1. It stays at
        0 where the job cannot tell. An exception from it stops the job.
    """

    values: str | os.PathLike[str] | Iterable[Number] | None
    sum: Number | None
    product: Number | None
    kind: str | Iterable[str] | None
    rule: str | Iterable[str] | None
    repeats: bool
    row_sums: str | Iterable[Number | None] | None
    column_sums: str | Iterable[Number | None] | None
    shape: str | None
    blank: Number | Iterable[Number] | None
    input_format: str | None
    lines: str | None
    columns: str | None
    totals: bool
    sheet: str | None
    decimal_comma: bool
    encoding: str | None
    strategy: str | None
    seed: int | None
    threads: int | None
    time_limit: float | None
    progress: Callable[[float], object] | None


def start(
    job: str,
    own: Mapping[str, object],
    puzzles: Sequence[Puzzle],
    options: Mapping[str, Any],
    *,
    format: str = "json",
    pruning: Callable[[_engine.Board, int], bool] | None = None,
) -> _engine.Job:
    """Starts a job, with its `own` options."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    threads = options.get("threads")
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}")
    # The limit of `bench` is on each run, so reading takes nothing from it.
    clock = Clock(options.get("time_limit"), is_running=job != "bench")
    settings = [
        (name.replace("_", "-"), text)
        for name, value in options.items()
        if name not in SEARCH_KEYWORDS and value is not None
        for text in _texts(name, value, clock)
    ]
    inputs = [as_input(puzzle, clock) for puzzle in puzzles]
    if len(inputs) > 1:
        inputs = [(f"{number}: {name}", text) for number, (name, text) in enumerate(inputs, 1)]
    search = {name: options.get(name) for name in ("strategy", "seed")}
    call = {
        "job": {job: own},
        "settings": settings,
        "search": {**search, "time_limit": clock.left()},
        "threads": threads or 0,
        "format": format,
    }
    rule = None if pruning is None else (getattr(pruning, "__name__", "rule"), pruning)
    return _engine.Job(json.dumps(call, default=as_cell), inputs, options.get("progress"), rule)


def reply(job: _engine.Job, depth: int = 1) -> Reply:
    """Waits for a reply, and gives its notes as warnings to the code that called the package.

    `depth` is the number of the package's functions that are between that code and this one.
    """
    replied = job.reply()
    for note in replied["notes"]:
        warnings.warn(note, Note, stacklevel=depth + 2)
    if replied["refusal"] is not None:
        raise (TimeoutError if replied["is_stopped"] else ValueError)(replied["refusal"])
    return replied


def _texts(name: str, value: Any, clock: Clock) -> list[str]:
    """A keyword's value as the command line would have it, once for each time that it is given."""
    match name:
        case "values":
            return [as_pool(value, clock)]
        case "row_sums" | "column_sums" if not isinstance(value, str):
            return ["; ".join(several(value))]
        case "kind":
            return [kinds] if (kinds := ",".join(several(value))) else []
        case "blank" | "rule" if not isinstance(value, str):
            return several(value)
        case "repeats" | "totals" | "decimal_comma":
            if value not in (True, False):
                raise ValueError(f"{name}: it must be True or False")
            return ["yes"] if value else []
    return [str(as_cell(value))]
