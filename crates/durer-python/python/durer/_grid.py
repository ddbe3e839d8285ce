"""A grid that behaves as nested lists, and draws itself."""

from __future__ import annotations

import json
from collections.abc import Iterator
from fractions import Fraction
from math import isqrt
from typing import Any

from . import _engine

Value = int | Fraction
Cell = Value | str | None
"""A number, a formula such as "2x+1", or a blank."""
Frame = dict[str, Any]
"""The JSON puzzle that a grid belongs to: its shape, its rules and its clues."""

# A larger picture would slow a notebook, and could not be read.
MOST_DRAWN_CELLS = 2500


class Grid:
    """The cells of a square, as a sequence of rows, or of another shape, in reading order.

    It equals the same nested lists, and `numpy.array(grid)` converts it. As a puzzle, it brings its
    shape and its rules along. Grids come from this package's functions.
    """

    __slots__ = ("_cells", "_frame")

    def __init__(self, cells: bytes | tuple[Cell, ...], frame: Frame) -> None:
        self._cells = cells
        self._frame = frame

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return tuple(self._cells)

    def tolist(self) -> list[Any]:
        """The rows as lists, or for a shape that is no square, the cells."""
        return list(self)

    def __len__(self) -> int:
        return isqrt(len(self._cells)) if self._is_square() else len(self._cells)

    def __iter__(self) -> Iterator[Any]:
        if not self._is_square():
            return iter(self._cells)
        order = len(self)
        starts = range(0, order * order, order)
        return (list(self._cells[start : start + order]) for start in starts)

    def __getitem__(self, index: int | slice | tuple[int, int]) -> Any:
        """Takes `grid[row]`, or `grid[row, column]`."""
        if isinstance(index, tuple):
            if not self._is_square():
                raise TypeError("only a square has rows here; this shape's cells take one index")
            row, column = index
            return self[row][column]
        if isinstance(index, slice) or not self._is_square():
            return self.tolist()[index]
        order = len(self)
        start = range(order)[index] * order
        return list(self._cells[start : start + order])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Grid):
            return self.cells == other.cells and len(self) == len(other)
        return self.tolist() == other if isinstance(other, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.cells)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        # Only NumPy calls this, so it is there.
        import numpy

        if copy is False:
            raise ValueError("a Grid becomes an array only by a copy")
        return numpy.array(self.tolist(), dtype=dtype)

    def __repr__(self) -> str:
        return f"Grid({self.tolist()!r})"

    def __str__(self) -> str:
        return self._drawn(as_svg=False).rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._drawn(as_svg=True) if len(self._cells) <= MOST_DRAWN_CELLS else None

    def _is_square(self) -> bool:
        return "lines" not in self._frame

    def _drawn(self, *, as_svg: bool) -> str:
        if not all(isinstance(cell, Value) for cell in self._cells):
            return _engine.draw(as_puzzle(self), None, as_svg)
        cells = [str(cell) for cell in self._cells]
        return _engine.draw(json.dumps(self._frame).encode(), cells, as_svg)


def as_puzzle(grid: Grid) -> bytes:
    """A JSON puzzle with the grid's shape and rules, and its cells for the clues."""
    keys = {"rules": grid._frame["rules"]} if grid._is_square() else grid._frame
    return json.dumps({**keys, "clues": grid.tolist()}, default=str).encode()
