"""Solves, counts and lists magic squares.

>>> import durer
>>> durer.solve("16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1").marked
{'*': 12}
>>> durer.count(5, kind="pandiagonal").total
28800

A puzzle is an order, a shape such as "star:6", text in any form that the command reads, a Path,
nested lists with None for a blank, a dict with the keys of a JSON puzzle, a NumPy array, or a Grid.
Rules and options are keywords, which `Options` lists. Bad input raises ValueError, and what the
reader had to assume is a `Note`.
"""

from ._engine import Board, Line, __version__
from ._functions import (
    bench,
    check,
    construct,
    count,
    estimate,
    explain,
    export,
    generate,
    new_worksheet,
    solutions,
    solve,
    worksheet,
)
from ._grid import Grid
from ._input import Puzzle
from ._request import Note, Options
from ._results import Benchmark, Checked, Counted, Estimate, Explained, Generated, Solved

__all__ = [
    "Benchmark",
    "Board",
    "Checked",
    "Counted",
    "Estimate",
    "Explained",
    "Generated",
    "Grid",
    "Line",
    "Note",
    "Options",
    "Puzzle",
    "Solved",
    "__version__",
    "bench",
    "check",
    "construct",
    "count",
    "estimate",
    "explain",
    "export",
    "generate",
    "new_worksheet",
    "solutions",
    "solve",
    "worksheet",
]
