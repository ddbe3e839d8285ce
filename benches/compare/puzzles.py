"""Reads normal puzzles and checks solutions, sharing no code with any solver."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from lines import lines_of, twice_the_sum

Grid = list[list[int]]
# A solution, or a count; a count of 0 is a proof that there is no solution.
Answer = Grid | int

BLANK = 0
BLANK_WORDS = ("?", "*", ".", "_", "-", "null")
KIND_LINE = re.compile(r"^kind: (\S+)$", re.MULTILINE)
# The rule lines that leave a puzzle normal.
PLAIN_LINES = re.compile(r"^(kind: \S+|title: .*|values: normal)$", re.MULTILINE)


@dataclass(frozen=True)
class Puzzle:
    name: str
    grid: Grid
    kind: str | None = None

    def is_empty(self) -> bool:
        return all(cell == BLANK for row in self.grid for cell in row)


def load(name: str) -> list[Puzzle]:
    """The empty square of an order, the puzzle in a file, or those in a folder."""
    if name.isdigit():
        order = int(name)
        return [Puzzle(f"order {order}", [[BLANK] * order for _ in range(order)])]
    paths = sorted(Path(name).iterdir()) if Path(name).is_dir() else [Path(name)]
    puzzles = []
    for path in paths:
        try:
            text = path.read_text()
            kind = KIND_LINE.search(text)
            puzzles.append(Puzzle(path.name, parse(PLAIN_LINES.sub("", text)), kind and kind[1]))
        except (OSError, ValueError) as error:
            print(f"note: {path} is left out: {error}", file=sys.stderr)
    return puzzles


def parse(text: str) -> Grid:
    """Takes rows of cells, one to a line or in brackets, or CSPLib's triples."""
    rows = []
    for line in text.replace("]", "\n").splitlines():
        words = re.findall(r"[^\s,\[]+", line.split("#")[0])
        if words:
            rows.append([BLANK if word in BLANK_WORDS else int(word) for word in words])
    grid = from_triples(rows) if are_triples(rows) else rows
    order = len(grid)
    is_square = order > 0 and all(len(row) == order for row in grid)
    if not is_square or not all(BLANK <= cell <= order * order for row in grid for cell in row):
        raise ValueError("it is not a square of 1 to n²")
    return grid


def are_triples(rows: list[list[int]]) -> bool:
    """Whether the rows are `n k`, and then k times `row column value`."""
    match rows:
        case [[_, clue_count], *triples]:
            return len(triples) == clue_count and all(len(triple) == 3 for triple in triples)
        case _:
            return False


def from_triples(rows: list[list[int]]) -> Grid:
    (order, _), *triples = rows
    clues = {(row, column): value for row, column, value in triples}
    places = range(1, order + 1)
    return [[clues.get((row, column), BLANK) for column in places] for row in places]


def is_solution(puzzle: Puzzle, rows: Grid) -> bool:
    order = len(puzzle.grid)
    cells = [value for row in rows for value in row]
    is_normal = sorted(cells) == list(range(1, order * order + 1))
    if not is_normal or any(len(row) != order for row in rows):
        return False
    is_magic = all(
        2 * sum(cells[cell] for cell in line) == twice_the_sum(order, line)
        for line in lines_of(order, puzzle.kind)
    )
    clues = [clue for row in puzzle.grid for clue in row]
    keeps_clues = all(clue in (BLANK, value) for clue, value in zip(clues, cells, strict=True))
    return is_magic and keeps_clues
