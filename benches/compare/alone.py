"""Durer alone: counts, large grids, worksheets, families and pools.

Each time is the median of several runs of the whole process, on one thread unless a row says
otherwise. The puzzles are those of `cargo run --release --example puzzles -- FOLDER`.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from binary import DONE, NO_SOLUTION, Binary, files_in
from markdown import listed, print_heading, print_row, rounded
from options import positive_count, positive_seconds
from process import Finished, MeasurementError, Word

SQUARES_OF_ORDER_5 = 2_202_441_792
CLUE_COUNTS = range(1, 6)
SHARDS = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="the folder of the generated sets")
    parser.add_argument(
        "--runs", type=positive_count, default=3, help="runs for each median (default: 3)"
    )
    parser.add_argument(
        "--cap",
        type=positive_seconds,
        default=5,
        help="seconds for each puzzle of the families, pools and steep sets (default: 5)",
    )


@dataclass(frozen=True)
class Timer:
    durer: Binary
    runs: int

    def median_run(self, *words: Word, threads: int = 1, keep_output: bool = False) -> Finished:
        """The run whose wall-clock time is in the middle."""
        runs = [
            self.durer.run(*words, threads=threads, keep_output=keep_output)
            for _ in range(self.runs)
        ]
        return sorted(runs, key=lambda run: run.wall)[len(runs) // 2]

    def seconds(self, *words: Word) -> str:
        return f"{rounded(self.median_run(*words).wall)} s"


def run(options: argparse.Namespace) -> None:
    timer = Timer(Binary(options.durer), options.runs)
    # A missing set should show before the first minute is spent.
    for name in ("counts", "large", "families", "pools", "steep"):
        files_in(options.folder / name)
    print_heading("Work", "Result")
    print_counts(timer, options.folder / "counts")
    print_shards(timer)
    print_large_grids(timer, options.folder / "large")
    print_checks(timer)
    print_worksheets(timer)
    for name, pattern, work in [
        ("families", "*", "of the families with clues"),
        ("pools", "*", "of the pools with clues"),
        ("steep", "*-n12-*", "of order 12 with 70% given"),
        ("steep", "*-n1[36]-*", "of orders 13 and 16 with 60% to 70% given"),
        ("steep", "*-n2?-*", "of orders 20 and 25 with 60% to 70% given"),
    ]:
        print_reach(timer.durer, work, files_in(options.folder / name, pattern), options.cap)


def print_counts(timer: Timer, folder: Path) -> None:
    empty = timer.median_run("count", 5, "--format", "plain", keep_output=True)
    if int(empty.output) != SQUARES_OF_ORDER_5:
        raise MeasurementError(f"`count 5` gave {empty.output.strip()}")
    speed_up = empty.wall / timer.median_run("count", 5, threads=2).wall
    print_row(
        "`count 5`",
        f"{rounded(empty.wall)} s, in {empty.megabytes:.0f} MB. "
        f"Two threads are {rounded(speed_up)} times as fast.",
    )

    ratios = []
    for clues in CLUE_COUNTS:
        puzzles = files_in(folder, f"*-clues{clues}-*")
        wall = median(timer.durer.run("count", puzzle).wall for puzzle in puzzles)
        ratios.append(rounded(wall / empty.wall))
    print_row(
        f"`count 5` with {listed([str(clues) for clues in CLUE_COUNTS])} scattered clues",
        f"{listed(ratios)} times the time of the empty grid",
    )

    with_repeats = "count 4 --values 0..9 --repeats"
    print_row(f"`{with_repeats}`", timer.seconds(*with_repeats.split()))


def print_shards(timer: Timer) -> None:
    # A finished shard is not counted again, so each run needs a new folder.
    runs_of_shard: list[list[float]] = [[] for _ in range(SHARDS)]
    for _ in range(timer.runs):
        with tempfile.TemporaryDirectory() as state:
            for shard, runs in enumerate(runs_of_shard):
                finished = timer.durer.run(
                    "count", 5, "--state", state, "--shard", f"{shard}/{SHARDS}"
                )
                runs.append(finished.wall)
    walls = [median(runs) for runs in runs_of_shard]
    print_row(
        f"`count 5` in {SHARDS} shards",
        f"{rounded(sum(walls))} s in all, with the state saved. "
        f"The slowest takes {max(walls) / mean(walls):.2f} times the mean.",
    )


def print_large_grids(timer: Timer, folder: Path) -> None:
    construct = "construct 2600 --format plain"
    print_row(f"`{construct}`", timer.seconds(*construct.split()))

    block = timer.median_run("solve", "--first", files_in(folder, "*-n2600-block3-*")[0])
    print_row(
        "`solve --first` of order 2600 with a 3×3 block given",
        f"{rounded(block.wall)} s, in {block.megabytes:.0f} MB",
    )

    for order in (100, 300):
        puzzles = files_in(folder, f"*-n{order}-given*")
        times = [timer.seconds("solve", "--first", puzzle) for puzzle in puzzles]
        print_row(f"`solve --first` of order {order}, with 10%, 35% and 60% given", listed(times))


def print_checks(timer: Timer) -> None:
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        square = Path(scratch, "square.txt")
        for order in (100, 1000):
            square.write_text(timer.durer.run("construct", order, "--format", "plain").output)
            times.append(timer.seconds("check", square))
    print_row("`check` of orders 100 and 1000", listed(times))


def print_worksheets(timer: Timer) -> None:
    options = ["--difficulty", "hard", "--seed", "1"]
    small = timer.seconds("generate", 4, "--count", 100, *options)
    large = timer.seconds("generate", 6, "--count", 12, *options)
    print_row(
        "`generate --difficulty hard`, 100 of order 4 or 12 of order 6", f"{small} or {large}"
    )


def print_reach(durer: Binary, work: str, puzzles: list[Path], cap: float) -> None:
    """One run of each puzzle, where some are expected to reach the cap."""
    attempts = [durer.attempt(puzzle, cap, seed=1) for puzzle in puzzles]
    for puzzle, attempt in zip(puzzles, attempts, strict=True):
        if attempt.status == NO_SOLUTION:
            raise MeasurementError(f"{puzzle} has a solution, but durer says that it has none")
    solved = sum(attempt.status == DONE for attempt in attempts)
    total = sum(attempt.seconds for attempt in attempts)
    print_row(
        f"`solve --first` {work}, {cap:g} s each",
        f"{solved} of {len(puzzles)} solved, in {rounded(total)} s of CPU time",
    )
