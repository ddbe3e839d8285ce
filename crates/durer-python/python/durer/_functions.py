"""One function for each command. All take the keywords of `Options`."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal

from ._clock import Clock
from ._decode import Result, decoded
from ._engine import Board, Job
from ._grid import Frame, Grid
from ._input import Puzzle, as_puzzles, several
from ._notebook import Page
from ._request import Options, reply, start
from ._results import Benchmark, Checked, Counted, Estimate, Explained, Generated, Solved

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The command streams larger squares, but here every cell becomes an object.
MOST_CONSTRUCTED_ORDER = 3000
NOTHING_KNOWN = {
    "status": "stopped",
    "at_least": 0,
    "marked": {},
    "difficulty": "easy",
    "steps": [],
    "samples": 0,
    "text": "No estimate: the time limit came before the first sample.",
}


def _results(kind: type[Result], job: Job, depth: int = 2) -> list[Result]:
    """One for each line of the command's JSON."""
    replied = reply(job, depth)
    frame = json.loads(replied["frame"])
    return [decoded(kind, json.loads(line), frame) for line in replied["output"].split("\n")[:-1]]


def _with_status(
    kind: type[Result], job: str, own: Mapping[str, object], puzzle: Puzzle, options: Options
) -> Result:
    """The result of a job that has a status, which tells of a stop however early."""
    clock = Clock(options.get("time_limit"))
    try:
        return _results(kind, start(job, own, [puzzle], options), depth=3)[0]
    except TimeoutError:
        if clock.left() != 0:
            raise
        stats = {"seconds": clock.elapsed(), "method": "screening", "nodes": 0}
        return decoded(kind, {**NOTHING_KNOWN, "stats": stats}, {})


def solve(
    puzzle: Puzzle,
    *,
    first: bool = False,
    certificate: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Solved:
    """Finds one solution, and tells whether it is the only one, unless `first` skips that.

    A proof of "none" or "unique" goes into the folder `certificate`. A `Note` says how that went.

    >>> solve([[8, None, None], [None, 5, 7], [None, None, None]]).solution
    Grid([[8, 1, 6], [3, 5, 7], [4, 9, 2]])
    """
    own = {"first": first, "certificate": certificate and os.fspath(certificate)}
    return _with_status(Solved, "solve", own, puzzle, options)


def count(puzzle: Puzzle, **options: Unpack[Options]) -> Counted:
    """Counts the solutions exactly. With no `time_limit`, one that would take a month is refused.

    >>> count(4).distinct
    880
    """
    return _with_status(Counted, "count", {}, puzzle, options)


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
    and `random` draws them by the `seed`. If there is none, a `Note` says why.

    >>> next(solutions(3, sorted=True))
    Grid([[2, 7, 6], [9, 5, 1], [4, 3, 8]])
    """
    own = {"limit": limit, "distinct": distinct, "sorted": sorted, "random": random}
    job = start("list", own, [puzzle], options)
    return _listed(job, json.loads(reply(job)["frame"]))


def _listed(job: Job, frame: Frame) -> Iterator[Grid]:
    while batch := job.grids():
        for cells in batch:
            yield Grid(cells, frame)
    reply(job)


def check(grid: Puzzle, **options: Unpack[Options]) -> Checked:
    """Judges a full grid of numbers or formulas, and classifies it.

    >>> check([[8, 1, 6], [3, 5, 7], [4, 9, 2]]).kinds[:3]
    ['semi-magic', 'magic', 'associative']
    """
    return _results(Checked, start("check", {}, [grid], options))[0]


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
    if order > MOST_CONSTRUCTED_ORDER:
        raise ValueError("past order 3,000, use the command `durer construct`")
    replied = reply(start("construct", {"method": method}, [str(order)], {"kind": kind}))
    return decoded(Grid, json.loads(replied["output"])["solution"], json.loads(replied["frame"]))


def explain(puzzle: Puzzle, **options: Unpack[Options]) -> Explained:
    """Solves in steps that a pupil can follow.

    >>> explain("8 1 ? / 3 5 7 / 4 9 2").steps[-1].value
    6
    """
    return _with_status(Explained, "explain", {}, puzzle, options)


class Recipe(Options, total=False):
    """What new puzzles are like. A `preset`, such as "fractions", sets whatever is left out."""

    preset: str | None
    count: int | None
    """There is one of each difficulty, unless this says how many."""
    difficulty: str | Iterable[str]
    """Any of "easy", "medium" and "hard"."""
    clues: int | None
    """How many cells to show."""
    algebra: bool
    """Writes some clues in a letter."""
    allow_multiple: bool
    """Makes open puzzles, which may have several solutions."""
    steps: bool
    """Adds the worked answers."""


def _generating(
    order: Puzzle | None, recipe: Recipe, sheet: Mapping[str, object], format: str = "json"
) -> Job:
    options = dict(recipe)
    names = Recipe.__annotations__.keys() - Options.__annotations__.keys()
    own = {name: options.pop(name) for name in names & options.keys()}
    own["difficulty"] = several(recipe.get("difficulty", ()))
    puzzles = [] if order is None else [order]
    return start("generate", {**own, **sheet}, puzzles, options, format=format)


def generate(order: Puzzle | None = None, **recipe: Unpack[Recipe]) -> list[Generated]:
    """Makes new puzzles of an order or a shape, each with exactly one solution by default.

    With no `seed`, one is drawn. If too few can be made, a `Note` says why.

    >>> [new] = generate(4, difficulty="medium")
    >>> solve(new.puzzle).solution == new.solution
    True
    """
    return _results(Generated, _generating(order, recipe, {}))


def new_worksheet(
    order: Puzzle | None = None,
    *,
    title: str | None = None,
    bank: bool = False,
    answers: bool = True,
    format: Literal["html", "latex"] = "html",
    **recipe: Unpack[Recipe],
) -> str:
    """Makes new puzzles, and lays them out as `worksheet` does.

    >>> "What is x?" in new_worksheet(preset="algebra")
    True
    """
    sheet = {**_sheet(title, bank, answers, format), "document": True}
    return _document(reply(_generating(order, recipe, sheet, format))["output"], format)


def _sheet(title: str | None, bank: bool, answers: bool, format: str) -> dict[str, object]:
    if format not in ("html", "latex"):
        raise ValueError('format: a worksheet is "html" or "latex"')
    return {"title": title, "bank": bank, "no_answers": not answers}


def _document(text: str, format: str) -> str:
    return Page(text) if format == "html" else text


def worksheet(
    puzzles: Puzzle | Iterable[Puzzle | Generated],
    *,
    steps: bool = False,
    title: str | None = None,
    bank: bool = False,
    answers: bool = True,
    format: Literal["html", "latex"] = "html",
    **options: Unpack[Options],
) -> str:
    """Lays out one puzzle or several as a document to print, with any `answers` after them.

    A `bank` lists each puzzle's missing numbers.

    >>> "The line sum is 15." in worksheet(["8 ? 6 / ? 5 ? / 4 ? ?"], title="Friday")
    True
    """
    own = {**_sheet(title, bank, answers, format), "steps": steps}
    inputs = [it.puzzle if isinstance(it, Generated) else it for it in as_puzzles(puzzles)]
    job = start("worksheet", own, inputs, options, format=format)
    return _document(reply(job)["output"], format)


def estimate(puzzle: Puzzle, *, samples: int | None = None, **options: Unpack[Options]) -> Estimate:
    """Estimates how many solutions there are, from so many `samples` or in the `time_limit`.

    With neither, it takes 10 seconds.

    >>> round(estimate(6, samples=5000).log10_distinct)
    19
    """
    return _with_status(Estimate, "estimate", {"samples": samples}, puzzle, options)


def export(
    puzzle: Puzzle, *, format: Literal["minizinc", "opb"] = "minizinc", **options: Unpack[Options]
) -> str:
    """Writes a puzzle as a MiniZinc or a pseudo-Boolean model, for other solvers.

    >>> "solve satisfy" in export(4)
    True
    """
    if format not in ("minizinc", "opb"):
        raise ValueError('format: a model is "minizinc" or "opb"')
    job = start("export", {"opb": format == "opb"}, [puzzle], options, format=format)
    return reply(job)["output"]


def bench(
    *puzzles: Puzzle,
    strategies: str | Iterable[str] = (),
    pruning: Callable[[Board, int], bool] | None = None,
    task: Literal["count", "first"] = "count",
    runs: int = 1,
    node_limit: int | None = None,
    profile: bool = False,
    **options: Unpack[Options],
) -> Benchmark:
    """Times strategies on some puzzles, or on a built-in set. By default it runs them all.

    The `task` is "count" or "first". `time_limit` and `node_limit` cap each run, and with neither
    the cap is a second. `profile` adds the nodes at each depth, and why they were pruned.

    With `pruning`, each level also runs with that rule. It is called with the `Board` and the cell
    that was just filled, and returns False to cut the branch.

    >>> [run.solutions for run in bench(3, strategies=["line", "forced"]).results]
    [8, 8]
    """
    if pruning is not None and options.get("threads") is None:
        # More threads would only queue for the interpreter.
        options["threads"] = 1
    caps = {"runs": runs, "node_limit": node_limit}
    own = {"strategies": several(strategies), "task": task, "profile": profile, **caps}
    return _results(Benchmark, start("bench", own, puzzles, options, pruning=pruning))[0]
