"""Durer beside Gecode and CP-SAT on the same puzzles, with every answer checked.

The table has totals over the puzzles, as means over the seeds.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from markdown import print_heading, print_row
from options import positive_count, positive_seconds
from plot import plot
from process import MeasurementError
from puzzles import Puzzle, is_solution, load
from solvers import CANNOT_COUNT, SOLVERS, Job, Run, run_solver

START_UP_RUNS = 5
# A solved puzzle, so that a run on it is all start-up.
SOLVED = Puzzle("start-up", [[8, 1, 6], [3, 5, 7], [4, 9, 2]])
# Seconds for such a run, however short the cap on the puzzles is.
START_UP_CAP = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("puzzles", nargs="+", help="folders or files of puzzles, or orders")
    parser.add_argument(
        "--seeds", type=positive_count, default=3, help="runs of each puzzle (default: 3)"
    )
    parser.add_argument(
        "--cap", type=positive_seconds, default=10, help="seconds for each run (default: 10)"
    )
    parser.add_argument("--solvers", nargs="+", choices=SOLVERS, default=list(SOLVERS))
    parser.add_argument("--count", action="store_true", help="count all solutions, not find one")
    parser.add_argument("--plot", type=Path, help="write an SVG of puzzles solved against time")


def run(options: argparse.Namespace) -> None:
    puzzles = [puzzle for name in options.puzzles for puzzle in load(name)]
    if not puzzles:
        raise MeasurementError("no puzzle could be read")
    solvers = [it for it in options.solvers if not (options.count and it in CANNOT_COUNT)]
    runs_of: dict[str, list[Run]] = defaultdict(list)
    disputed = []
    with tempfile.TemporaryDirectory() as scratch:

        def run_once(solver: str, puzzle: Puzzle, seed: int, cap: float) -> Run:
            job = Job(puzzle, seed, cap, options.count, Path(scratch), options.durer)
            return run_solver(solver, job)

        start_up = {
            solver: min(run_once(solver, SOLVED, 1, START_UP_CAP).cpu for _ in range(START_UP_RUNS))
            for solver in solvers
        }
        for number, puzzle in enumerate(puzzles, 1):
            print(f"{number}/{len(puzzles)} {puzzle.name}", file=sys.stderr)
            runs = []
            for seed in range(1, options.seeds + 1):
                for solver in solvers:
                    runs.append(run_once(solver, puzzle, seed, options.cap))
                    runs_of[solver].append(runs[-1])
            if not answers_agree(puzzle, runs):
                disputed.append(puzzle.name)

    print_table(runs_of, start_up, len(puzzles), options.seeds)
    if options.plot:
        options.plot.write_text(plot(runs_of, len(puzzles), options.seeds, options.cap))
    if disputed:
        raise MeasurementError(f"the answers are wrong or differ on {', '.join(disputed)}")


def answers_agree(puzzle: Puzzle, runs: list[Run]) -> bool:
    """Whether the runs that finished all gave valid solutions, or all gave one count."""
    counts = {run.answer for run in runs if isinstance(run.answer, int)}
    grids = [run.answer for run in runs if isinstance(run.answer, list)]
    if counts:
        return len(counts) == 1 and not grids
    return all(is_solution(puzzle, grid) for grid in grids)


def print_table(
    runs_of: dict[str, list[Run]], start_up: dict[str, float], puzzles: int, seeds: int
) -> None:
    print_heading(
        "Solver", "Solved", "CPU, s", "Start-up, s", "Search, s", "Wall, s", "Peak memory, MB"
    )
    for solver, runs in runs_of.items():
        solved = sum(run.answer is not None for run in runs) / seeds
        cpu = sum(run.cpu for run in runs) / seeds
        wall = sum(run.wall for run in runs) / seeds
        starting = min(start_up[solver] * puzzles, cpu)
        print_row(
            solver,
            f"{round(solved, 1):g} of {puzzles}",
            *(f"{seconds:.3f}" for seconds in (cpu, starting, cpu - starting, wall)),
            f"{max(run.megabytes for run in runs):.0f}",
        )
