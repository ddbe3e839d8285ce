"""One function for each command. All take the keywords of `Options`."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from . import _engine
from ._clock import seconds
from ._decode import decoded
from ._grid import Frame, Grid
from ._request import Options, Puzzle, run, run_to_status, several
from ._results import Benchmark, Checked, Counted, Estimate, Explained, Generated, Solved

if TYPE_CHECKING:
    from typing_extensions import Unpack

ESTIMATE_SECONDS = 10.0
BENCH_CAP_SECONDS = 1.0
# A drawn seed is short enough to retype.
DRAWN_SEEDS = 10**9


def solve(puzzle: Puzzle, *, first: bool = False, **options: Unpack[Options]) -> Solved:
    """Finds one solution, and tells whether it is the only one, unless `first` skips that.

    >>> solve([[8, None, None], [None, 5, 7], [None, None, None]]).solution
    Grid([[8, 1, 6], [3, 5, 7], [4, 9, 2]])
    """
    reply = run_to_status("solve", puzzle, options, first=first)
    return decoded(Solved, reply["result"], reply["frame"])


def count(puzzle: Puzzle, **options: Unpack[Options]) -> Counted:
    """Counts the solutions exactly. With no `time_limit`, one that would take a month is refused.

    >>> count(4).distinct
    880
    """
    reply = run_to_status("count", puzzle, options)
    return decoded(Counted, reply["result"], reply["frame"])


def solutions(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    distinct: bool = False,
    sorted: bool = False,
    random: bool = False,
    **options: Unpack[Options],
) -> Iterator[Grid]:
    """Gives every solution, none twice. At the `time_limit`, it raises TimeoutError.

    `distinct` keeps the least of each grid's rotations and reflections. `sorted` is lexicographic,
    and `random` draws them by the `seed`.

    >>> next(solutions(3, sorted=True))
    Grid([[2, 7, 6], [9, 5, 1], [4, 3, 8]])
    """
    own = {"distinct": distinct, "sorted": sorted, "random": random}
    job, reply = run("solutions", [puzzle], options, **own)
    grids = _listed(job, reply["frame"])
    return grids if limit is None else islice(grids, limit)


def _listed(job: _engine.Job, frame: Frame) -> Iterator[Grid]:
    while batch := job.grids():
        for cells in batch:
            yield Grid(cells, frame)


def check(grid: Puzzle, **options: Unpack[Options]) -> Checked:
    """Judges a full grid of numbers or formulas, and classifies it.

    >>> check([[8, 1, 6], [3, 5, 7], [4, 9, 2]]).kinds[:3]
    ['semi-magic', 'magic', 'associative']
    """
    _, reply = run("check", [grid], options)
    return decoded(Checked, reply["result"], reply["frame"])


def construct(
    order: int, *, method: str | None = None, kind: str | Iterable[str] | None = None
) -> Grid:
    """Builds a square without search, of a `kind` or by a `method`.

    The methods are "matlab", which is the default, "siamese", "lux" and "bordered". If there is no
    such square, it raises ValueError.

    >>> print(construct(3))
    8  1  6
    3  5  7
    4  9  2
    """
    _, reply = run("construct", [], {"kind": kind}, order=order, method=method)
    return decoded(Grid, reply["result"]["solution"], reply["frame"])


def explain(puzzle: Puzzle, **options: Unpack[Options]) -> Explained:
    """Solves in steps that a pupil can follow.

    >>> explain("8 1 ? / 3 5 7 / 4 9 2").steps[-1].value
    6
    """
    reply = run_to_status("explain", puzzle, options)
    return decoded(Explained, reply["result"], reply["frame"])


def generate(
    order: Puzzle,
    *,
    count: int | None = None,
    difficulty: str | Iterable[str] = (),
    clues: int | None = None,
    algebra: bool = False,
    steps: bool = False,
    **options: Unpack[Options],
) -> list[Generated]:
    """Makes new puzzles of an order or a shape, each with exactly one solution.

    There is one of each `difficulty`, "easy", "medium" or "hard", unless `count` says how many.
    `clues` is how many cells to show, `algebra` writes some in a letter, and `steps` adds the
    worked answer. With no `seed`, one is drawn. If too few can be made, a `Note` says why.

    >>> [new] = generate(4, difficulty="medium")
    >>> solve(new.puzzle).solution == new.solution
    True
    """
    grades = several(difficulty)
    if not grades and clues is None and not algebra:
        grades = ["easy"]
    if options.get("seed") is None:
        options["seed"] = secrets.randbelow(DRAWN_SEEDS)
    if count is None:
        count = max(len(grades), 1)
    own = {"count": count, "difficulty": grades, "clues": clues, "algebra": algebra, "steps": steps}
    _, reply = run("generate", [order], options, **own)
    return decoded(list[Generated], reply["result"], reply["frame"])


def estimate(puzzle: Puzzle, *, samples: int | None = None, **options: Unpack[Options]) -> Estimate:
    """Estimates how many solutions there are, from so many `samples` or in the `time_limit`.

    With neither, it takes 10 seconds.

    >>> round(estimate(6, samples=5000).log10_distinct)
    19
    """
    if samples is None and options.get("time_limit") is None:
        options["time_limit"] = ESTIMATE_SECONDS
    reply = run_to_status("estimate", puzzle, options, samples=samples)
    return decoded(Estimate, reply["result"], reply["frame"])


def bench(
    *puzzles: Puzzle,
    strategies: str | Iterable[str] = (),
    task: str = "count",
    runs: int = 1,
    node_limit: int | None = None,
    profile: bool = False,
    **options: Unpack[Options],
) -> Benchmark:
    """Times strategies on some puzzles, or on a built-in set. By default it runs them all.

    The `task` is "count" or "first". `time_limit` and `node_limit` cap each run, and with neither
    the cap is a second. `profile` adds the nodes at each depth, and why they were pruned.

    >>> [run.solutions for run in bench(3, strategies=["line", "forced"]).results]
    [8, 8]
    """
    cap = options.pop("time_limit", None)
    if cap is None and node_limit is None:
        cap = BENCH_CAP_SECONDS
    _, reply = run(
        "bench",
        puzzles,
        options,
        strategies=several(strategies or options.get("strategy") or ()),
        task=task,
        runs=runs,
        cap=None if cap is None else seconds(cap),
        node_limit=node_limit,
        profile=profile,
    )
    return decoded(Benchmark, reply["result"], reply["frame"])
