"""The results. Each has the fields of the command's JSON, and None for one that does not apply."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._grid import Grid, Value
from ._notebook import Drawn

Difficulty = Literal["easy", "medium", "hard"]
Bound = Literal["exact", "lower", "upper"]


@dataclass(frozen=True)
class Stats:
    """The work that a job took, and the method that gave its answer."""

    seconds: float
    method: str
    nodes: int | None
    decisions: int | None
    deductions: int | None
    failures: int | None


@dataclass(frozen=True)
class Rules:
    """The rules that were applied."""

    values: str | list[Value]
    repeats: bool
    sum: Value | None
    kind: list[str]
    row_sums: list[Value | None] | None
    column_sums: list[Value | None] | None
    product: Value | None
    rule: list[str] | None


@dataclass(frozen=True)
class OfPuzzle(Drawn):
    """The rules, and the definition of a shape that is no square."""

    rules: Rules | None = field(repr=False)
    """None only if the time limit came while the puzzle was read."""
    shape: str | None = field(repr=False)
    cells: int | None = field(repr=False)
    lines: list[list[int]] | None = field(repr=False)
    sums: list[Value] | None = field(repr=False)
    layout: list[list[int | None]] | None = field(repr=False)


@dataclass(frozen=True)
class Solved(OfPuzzle):
    """A solution, or the reason why there is none."""

    status: Literal["unique", "multiple", "infinite", "solved", "none", "stopped"]
    solution: Grid | None
    sum: Value | None
    marked: dict[str, Value]
    """The values of the stars and the letters."""
    reason: str | None
    in_any_numbers: Grid | None
    """If 1 to n² was only assumed and fails, the one solution in any numbers."""
    optimal: bool | None = field(repr=False)
    """With a sum or a product of "min" or "max", whether it is proved to be that."""
    bound: Value | None = field(repr=False)
    """And the nearest one that is not yet ruled out."""
    free: int | None = field(repr=False)
    """The number of the general solution's parameters."""
    general: list[Any] | None = field(repr=False)
    """Each cell's formula in them, as text."""
    product: Value | None = field(repr=False)
    """The product of each line, if they must share one."""
    title: str | None = field(repr=False)
    stats: Stats = field(repr=False)


@dataclass(frozen=True)
class Chosen:
    """A cell that a step fills by a choice, or after one. Other solutions may differ in it."""

    cell: list[int] | int
    value: Value


@dataclass(frozen=True)
class Step:
    """One step of a worked solution."""

    technique: str
    text: str
    cell: list[int] | int | None
    """The cell that it fills: [row, column] from 1, or in another shape its index."""
    value: Value | None
    chosen: Chosen | None = field(repr=False)


@dataclass(frozen=True)
class Explained(Solved):
    """A solution in steps that a pupil can follow."""

    difficulty: Difficulty
    steps: list[Step]
    other_solution: Grid | None = field(repr=False)


@dataclass(frozen=True)
class Counted(Drawn):
    """A count. One that was stopped has no `total`, but `at_least`."""

    status: Literal["complete", "infinite", "stopped"]
    total: int | None
    distinct: int | None
    """Up to rotation and reflection, for a square or a named shape with no clues."""
    at_least: int | None
    free: int | None
    reason: str | None
    stats: Stats = field(repr=False)


@dataclass(frozen=True)
class BadLine:
    """A line that breaks a rule. A sum that has letters is text."""

    line: str
    sum: Value | str
    wanted: Value | str | None
    """None where the sums must differ."""
    measure: Literal["squares", "cubes", "product"] | None = field(repr=False)
    """What those two are, unless they are sums of the values."""


@dataclass(frozen=True)
class Checked(Drawn):
    """The judgement of a full grid, and its classes."""

    valid: bool
    sum: Value | str | None
    normal: bool
    kinds: list[str]
    bad_lines: list[BadLine]
    repeated: list[Value]
    missing: list[Value]
    outside: list[Value]
    frenicle_index: int | None
    dudeney_group: int | None
    product: Value | None = field(repr=False)
    broken_rules: list[str] | None = field(repr=False)
    """Your own rules that do not hold, if there are any."""


@dataclass(frozen=True)
class Generated(OfPuzzle):
    """A new puzzle, with one of its `solutions`. They are `None` if they were not counted."""

    puzzle: Grid
    solution: Grid
    solutions: int | None
    difficulty: Difficulty
    seed: int
    steps: list[Step] | None = field(repr=False)


@dataclass(frozen=True)
class Estimate(Drawn):
    """The decimal logarithm of the number of solutions, with its standard error."""

    status: Literal["estimate", "none", "stopped"]
    log10_total: float | None
    log10_distinct: float | None
    log10_error: float | None
    samples: int
    text: str
    stats: Stats = field(repr=False)


@dataclass(frozen=True)
class Extremes:
    least: float
    greatest: float


@dataclass(frozen=True)
class Spread:
    seconds: Extremes
    nodes: Extremes


@dataclass(frozen=True)
class Depth:
    """What happened at one depth of a search tree."""

    depth: int
    nodes: int
    pruned: dict[str, int]
    solutions: int


@dataclass(frozen=True)
class Run:
    """One strategy on one puzzle. Of several runs, the work and the seconds are medians."""

    puzzle: str
    strategy: str
    status: Literal["complete", "stopped"]
    solutions: int | None
    nodes: int
    decisions: int | None
    deductions: int | None
    failures: int | None
    seconds: float
    speed_up: float | None
    speed_up_bound: Bound | None
    expected: int | None = field(repr=False)
    runs: int = field(repr=False)
    finished: int = field(repr=False)
    spread: Spread = field(repr=False)
    depths: list[Depth] | None = field(repr=False)
    profile_complete: bool | None = field(repr=False)


@dataclass(frozen=True)
class Summary:
    """One strategy over all the puzzles."""

    strategy: str
    puzzles: int
    finished: int
    seconds: float
    speed_up: float | None
    speed_up_bound: Bound | None
    compared: int


@dataclass(frozen=True)
class Benchmark(Drawn):
    """The figures of `bench`. `pandas.DataFrame(benchmark.results)` makes a table of them."""

    results: list[Run]
    summary: list[Summary]
