"""Turns a call's puzzle and keywords into a job of the engine."""

from __future__ import annotations

import json
import math
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from pathlib import Path
from typing import Any, Protocol, TypedDict

from . import _engine
from ._clock import Clock
from ._grid import Grid, as_puzzle

MOST_THREADS = 1024
FILE_ENDINGS = (".txt", ".csv", ".json", ".dat", ".xlsx", ".xls", ".ods")
# One byte more than the reader takes, so that it can refuse the rest.
MOST_FILE_BYTES = (256 << 20) + 1
BYTES = (bytes, bytearray, memoryview)
NOTHING_KNOWN = {
    "status": "stopped",
    "at_least": 0,
    "marked": {},
    "difficulty": "easy",
    "steps": [],
    "samples": 0,
    "text": "No estimate: the time limit came before the first sample.",
}


class Array(Protocol):
    def tolist(self) -> Any: ...


Number = int | Fraction | Decimal | float | str
Puzzle = int | str | os.PathLike[str] | Sequence[Any] | Array
"""An order, a shape's name, text, a file, nested lists with None, a NumPy array, or a Grid."""


class Note(UserWarning):
    """Something that the command would say on standard error, such as "0 is read as a blank"."""


class Options(TypedDict, total=False):
    """The keywords that every function of a puzzle takes, named as on the command line.

    values: a range, some numbers, or text such as "2..30:2", "primes" or "any".
    sum: the line sum. `solve` also takes "min" and "max".
    kind: one or several of "semi", "pandiagonal", "associative", "most-perfect", "franklin"
        and "concentric".
    repeats: whether a value may be used any number of times.
    row_sums, column_sums: a total for each row or column, or None to leave one free.
    shape: what the cells make, such as "rectangle" or "hexagon".
    blank, input_format, lines, columns, totals, sheet, decimal_comma, encoding: how a text or a
        file is read.
    strategy: "auto", or a rung with any settings, such as "forced+value=middle".
    seed: for the random choices.
    threads: the default is one for each CPU.
    time_limit: in seconds. The result then has the status "stopped", and says what is known.
    progress: is called ten times a second with the share that is done, from 0 to 1. It stays at
        0 where the job cannot tell. An exception from it stops the job.
    """

    values: str | Iterable[Number] | None
    sum: Number | None
    kind: str | Iterable[str] | None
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


def run(
    job: str, puzzles: Sequence[Puzzle], options: Mapping[str, Any], **own: object
) -> tuple[_engine.Job, dict[str, Any]]:
    """Waits for a job's reply, and gives its notes as warnings. `own` are the job's own fields.

    It raises TimeoutError if the time limit comes before the job has anything to say.
    """
    return _run(job, puzzles, options, own, Clock(options.get("time_limit")))


def run_to_status(
    job: str, puzzle: Puzzle, options: Mapping[str, Any], **own: object
) -> dict[str, Any]:
    """The reply of a job whose result has a status, which tells of a stop however early."""
    clock = Clock(options.get("time_limit"))
    try:
        return _run(job, [puzzle], options, own, clock)[1]
    except TimeoutError:
        if clock.left() != 0:
            raise
        stats = {"seconds": clock.elapsed(), "method": "screening", "nodes": 0}
        return {"result": {**NOTHING_KNOWN, "stats": stats}, "frame": None}


def _run(
    job: str,
    puzzles: Sequence[Puzzle],
    options: Mapping[str, Any],
    own: Mapping[str, object],
    clock: Clock,
) -> tuple[_engine.Job, dict[str, Any]]:
    for name in ("count", "runs", "samples"):
        if own.get(name) == 0:
            raise ValueError(f"{name} must be at least 1")
    request = {"job": job, **own, **_common_fields(job, options, clock)}
    inputs = [_as_input(puzzle, clock) for puzzle in puzzles]
    if len(inputs) > 1:
        inputs = [(f"{number}: {name}", text) for number, (name, text) in enumerate(inputs, 1)]
    request["time_limit"] = clock.left()
    encoded = json.dumps(request, default=_as_cell, allow_nan=False)
    started = _engine.Job(encoded, inputs, options.get("progress"))
    reply: dict[str, Any] = json.loads(started.reply())
    for note in reply["notes"]:
        # The place to name is the caller of the package's function.
        warnings.warn(note, Note, stacklevel=4)
    return started, reply


def several(items: object) -> list[str]:
    """One item or several, as text. Text may hold several, with commas between."""
    if isinstance(items, str):
        return [item.strip() for item in items.split(",")]
    if isinstance(items, BYTES):
        raise TypeError(f"pass text or numbers, and not {type(items).__name__}")
    return [str(_as_cell(item)) for item in (items if isinstance(items, Iterable) else [items])]


def _common_fields(job: str, options: Mapping[str, Any], clock: Clock) -> dict[str, object]:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"{job}() got an unexpected keyword argument {name!r}")
    fields = {name: value for name, value in options.items() if value is not None}
    fields.pop("progress", None)
    if "values" in fields:
        fields["values"] = _as_pool(fields["values"], clock)
    if "sum" in fields:
        fields["sum"] = str(_as_cell(fields["sum"]))
    for name in fields.keys() & {"row_sums", "column_sums"}:
        totals = fields[name]
        fields[name] = totals if isinstance(totals, str) else "; ".join(several(totals))
    if "kind" in fields:
        fields["kind"] = ",".join(several(fields["kind"])) or None
    if "blank" in fields:
        blank = fields["blank"]
        fields["blank"] = [blank] if isinstance(blank, str) else several(blank)
    if not 1 <= fields.get("threads", 1) <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}")
    return fields


def _as_pool(values: str | Iterable[Number], clock: Clock) -> str:
    if isinstance(values, str):
        return values
    if isinstance(values, Mapping):
        raise TypeError("values are the numbers themselves; for a Counter, pass its elements()")
    if isinstance(values, range) and values:
        low, high = sorted([values[0], values[-1]])
        return f"{low}..{high}:{abs(values.step)}"
    if isinstance(values, Iterable) and not isinstance(values, BYTES):
        values = clock.through(values)
    return "; ".join(several(values))


def _as_input(puzzle: Puzzle, clock: Clock) -> tuple[str, bytes]:
    """The name that messages use, and what the reader reads."""
    if isinstance(puzzle, Grid):
        return "the grid", as_puzzle(puzzle)
    if isinstance(puzzle, str):
        if puzzle.endswith(FILE_ENDINGS) and "\n" not in puzzle:
            raise ValueError(
                f"a string is the puzzle itself; to read a file, pass Path({puzzle!r})"
            )
        # The mark settles the encoding, whatever the text holds. A shape's name needs none.
        return "the text", puzzle.encode("ascii" if puzzle.isascii() else "utf-8-sig")
    if isinstance(puzzle, os.PathLike):
        with Path(puzzle).open("rb") as file:
            return os.fspath(puzzle), file.read(MOST_FILE_BYTES)
    if isinstance(puzzle, Integral) and not isinstance(puzzle, bool):
        return f"order {puzzle}", json.dumps({"n": int(puzzle)}).encode()
    rows = _from_array(puzzle) if hasattr(puzzle, "tolist") else puzzle
    if not isinstance(rows, Sequence) or isinstance(rows, BYTES):
        raise TypeError(
            f"a puzzle is an order, text, a Path or rows, and not {type(rows).__name__}"
        )
    # With a row to a line, the line in a message is the row.
    lines = ",\n".join(json.dumps(_as_cell(row)) for row in clock.through(rows))
    # Under a key, `[[4]]` is a grid, and never a judge's way to write an order.
    return "the grid", f'{{"grid": [{lines}]}}'.encode()


def _from_array(array: Any) -> Any:
    # A narrow float must be widened through its digits, or 0.8 would become 0.800000011920929.
    if hasattr(array, "dtype") and array.dtype.kind == "f":
        array = array.astype(str).astype(float)
    return array.tolist()


def _as_cell(cell: Any) -> Any:
    """As JSON has it. A float is the decimal that it prints as, and NaN is a blank."""
    if cell is None or isinstance(cell, int | str):
        return cell
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Rational):
        return str(cell)
    if isinstance(cell, Real | Decimal):
        if math.isnan(cell):
            return None
        return str(Fraction(str(cell))) if math.isfinite(cell) else str(cell)
    if hasattr(cell, "tolist"):
        return _as_cell(_from_array(cell))
    if isinstance(cell, Sequence) and not isinstance(cell, BYTES):
        return [_as_cell(item) for item in cell]
    raise TypeError(f"a cell is a number, text or None, and not {type(cell).__name__}")
