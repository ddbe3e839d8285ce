"""Two builds of Durer, as ratios of their times.

A machine's speed drifts, so the builds take turns on each piece of work, and swap who goes first.
Each round gives one ratio of this build's time to the baseline's: under 1, this build is faster.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from binary import STOPPED, Binary, files_in
from markdown import print_heading, print_row, rounded
from options import positive_count, positive_seconds
from process import MeasurementError

STRATEGIES = ["none", "line", "bounds", "forced", "support", "auto"]
# The most seconds for one puzzle of `bench`, most of which the weak strategies never finish.
LONGEST_BENCH_CAP = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", type=Path, help="the binary to compare with")
    parser.add_argument("folders", type=Path, nargs="*", help="puzzles for `solve --first`")
    parser.add_argument("--runs", type=positive_count, default=5, help="rounds (default: 5)")
    parser.add_argument(
        "--cap",
        type=positive_seconds,
        default=10,
        help="seconds for each puzzle of a folder (default: 10)",
    )


@dataclass(frozen=True)
class Timing:
    """One build's result on one puzzle."""

    seconds: float
    # What both builds must agree on, or None if the cap came first.
    answer: str | None


# Work that a build does in one turn, given the round's number. It has a timing for each puzzle.
Work = Callable[[Binary, int], list[Timing]]


def count_order_5(durer: Binary, _round: int) -> list[Timing]:
    finished = durer.run("count", 5, "--format", "plain")
    return [Timing(finished.cpu, finished.output.strip())]


def solve_first(puzzle: Path, cap: float, durer: Binary, round_number: int) -> list[Timing]:
    attempt = durer.attempt(puzzle, cap, seed=round_number)
    answer = None if attempt.status == STOPPED else f"status {attempt.status} on {puzzle.name}"
    return [Timing(attempt.seconds, answer)]


def bench(strategy: str, cap: float, durer: Binary, _round: int) -> list[Timing]:
    """The built-in puzzles of `durer bench`, by the times that it reports."""
    finished = durer.run("bench", "--strategies", strategy, "--time-limit", cap, "--format", "json")
    return [
        Timing(result["seconds"], result["solutions"] if result["status"] == "complete" else None)
        for result in json.loads(finished.output)["results"]
    ]


@dataclass(frozen=True)
class Pair:
    """Both builds' results on one puzzle."""

    baseline: Timing
    candidate: Timing

    def has_both_answers(self) -> bool:
        return self.baseline.answer is not None and self.candidate.answer is not None

    def has_an_answer(self) -> bool:
        return self.baseline.answer is not None or self.candidate.answer is not None


@dataclass(frozen=True)
class Builds:
    baseline: Binary
    candidate: Binary
    rounds: int

    def run_round(self, turns: Sequence[Work], round_number: int) -> list[Pair]:
        pairs: list[Pair] = []
        for index, work in enumerate(turns):
            if (round_number + index) % 2 == 0:
                baseline = work(self.baseline, round_number)
                candidate = work(self.candidate, round_number)
            else:
                candidate = work(self.candidate, round_number)
                baseline = work(self.baseline, round_number)
            pairs += [Pair(old, new) for old, new in zip(baseline, candidate, strict=True)]
        return pairs

    def print_result(self, name: str, turns: Sequence[Work]) -> None:
        """A miss counts as the cap, but a puzzle that both builds miss says nothing of either."""
        baseline_totals, candidate_totals, ratios = [], [], []
        for round_number in range(1, self.rounds + 1):
            pairs = [pair for pair in self.run_round(turns, round_number) if pair.has_an_answer()]
            for pair in pairs:
                if pair.has_both_answers() and pair.baseline.answer != pair.candidate.answer:
                    raise MeasurementError(f"{name}: the builds disagree: {pair}")
            if pairs:
                baseline_totals.append(sum(pair.baseline.seconds for pair in pairs))
                candidate_totals.append(sum(pair.candidate.seconds for pair in pairs))
                ratios.append(candidate_totals[-1] / baseline_totals[-1])
        if not ratios:
            print_row(name, "all capped", "all capped", "", "")
            return
        print_row(
            name,
            rounded(median(baseline_totals), digits=3),
            rounded(median(candidate_totals), digits=3),
            f"{median(ratios):.2f}",
            f"{min(ratios):.2f} to {max(ratios):.2f}",
        )


def run(options: argparse.Namespace) -> None:
    builds = Builds(Binary(options.baseline.resolve()), Binary(options.durer), options.runs)
    puzzles_of = {folder: files_in(folder) for folder in options.folders}
    print_heading("Work", "Baseline, s", "This build, s", "Median ratio", "Range of ratios")
    builds.print_result("`count 5`", [count_order_5])
    for folder, puzzles in puzzles_of.items():
        turns = [partial(solve_first, puzzle, options.cap) for puzzle in puzzles]
        builds.print_result(f"`solve --first` of the {len(puzzles)} in `{folder.name}`", turns)
    for strategy in STRATEGIES:
        work = partial(bench, strategy, min(options.cap, LONGEST_BENCH_CAP))
        builds.print_result(f"`bench --strategies {strategy}`", [work])
