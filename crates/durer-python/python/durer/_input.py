"""Turns puzzles and numbers, as Python holds them, into text for the reader."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from pathlib import Path
from typing import Any, Protocol

from . import _engine
from ._clock import Clock
from ._grid import Grid, as_puzzle

FILE_ENDINGS = (".txt", ".csv", ".json", ".dat", ".xlsx", ".xls", ".ods")
# One byte more than the reader takes, so that it can refuse the rest.
MOST_FILE_BYTES = (256 << 20) + 1
BYTES = (bytes, bytearray, memoryview)


class Array(Protocol):
    def tolist(self) -> Any: ...


Number = int | Fraction | Decimal | float | str
Puzzle = int | str | os.PathLike[str] | Sequence[Any] | Mapping[str, Any] | Array
"""An order, a shape's name, text, a file, nested lists, a JSON puzzle, an array, or a Grid."""


def several(items: object) -> list[str]:
    """One item or several, as text. Text may hold several, with commas between."""
    if isinstance(items, str):
        return [item.strip() for item in items.split(",")]
    if isinstance(items, BYTES):
        raise TypeError(f"pass text or numbers, and not {type(items).__name__}")
    return [str(as_cell(item)) for item in (items if isinstance(items, Iterable) else [items])]


def as_pool(values: str | os.PathLike[str] | Iterable[Number], clock: Clock) -> str:
    if isinstance(values, str) and values.startswith("@"):
        values = Path(values[1:])
    if isinstance(values, os.PathLike):
        contents = _contents(values)
        if len(contents) == MOST_FILE_BYTES:
            raise ValueError(f"values: {values} is past the limit of 256 MiB")
        return _engine.read_values(contents)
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


def as_input(puzzle: Puzzle, clock: Clock) -> tuple[str, bytes]:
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
        return os.fspath(puzzle), _contents(puzzle)
    if isinstance(puzzle, Integral) and not isinstance(puzzle, bool):
        return f"order {puzzle}", json.dumps({"n": int(puzzle)}).encode()
    if isinstance(puzzle, Mapping):
        # Text stays as it is, since a dict may come from anywhere, and must not name a file.
        keys = {
            key: _as_json(item)
            if key != "values" or isinstance(item, str | None)
            else as_pool(item, clock)
            for key, item in puzzle.items()
        }
        return "the dict", json.dumps(keys).encode()
    rows = _from_array(puzzle) if hasattr(puzzle, "tolist") else puzzle
    if not isinstance(rows, Sequence) or isinstance(rows, BYTES):
        raise TypeError(
            f"a puzzle is an order, text, a Path, rows or a dict, and not {type(rows).__name__}"
        )
    # With a row to a line, the line in a message is the row.
    lines = ",\n".join(json.dumps(as_cell(row)) for row in clock.through(rows))
    # Under a key, `[[4]]` is a grid, and never a judge's way to write an order.
    return "the grid", f'{{"grid": [{lines}]}}'.encode()


def as_puzzles(given: Any) -> list[Any]:
    """The puzzles in a collection, or else the one puzzle that was given."""
    if isinstance(given, str | Mapping | Grid) or not isinstance(given, Iterable):
        return [given]
    items = list(given)
    return [items] if any(map(_is_part_of_grid, items)) else items


def _is_part_of_grid(item: object) -> bool:
    """Whether it is a number, a blank or a row. Text is a whole puzzle."""
    if isinstance(item, Grid):
        return False
    if isinstance(item, list | tuple) or hasattr(item, "tolist"):
        cells = as_cell(item)
        return not (isinstance(cells, list) and any(isinstance(it, list) for it in cells))
    return item is None or isinstance(item, Real | Decimal)


def _contents(path: os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(MOST_FILE_BYTES)


def _as_json(item: Any) -> Any:
    if isinstance(item, Mapping):
        return {str(key): _as_json(inner) for key, inner in item.items()}
    return as_cell(item)


def _from_array(array: Any) -> Any:
    # A narrow float must be widened through its digits, or 0.8 would become 0.800000011920929.
    if hasattr(array, "dtype") and array.dtype.kind == "f":
        array = array.astype(str).astype(float)
    return array.tolist()


def as_cell(cell: Any) -> Any:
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
        return as_cell(_from_array(cell))
    if isinstance(cell, Sequence) and not isinstance(cell, BYTES):
        return [as_cell(item) for item in cell]
    raise TypeError(f"a cell is a number, text or None, and not {type(cell).__name__}")
