"""How each solver is started on a puzzle, and how its output is read."""

import json
import os
import sys
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import minizinc
from binary import DONE, NO_SOLUTION, STOPPED
from process import Word, measure
from puzzles import BLANK, Answer, Grid, Puzzle

HERE = Path(__file__).resolve().parent
# The rotations and reflections of a square. From order 2 up, they give distinct squares.
IMAGES_OF_A_SQUARE = 8


@dataclass(frozen=True)
class Job:
    puzzle: Puzzle
    seed: int
    # In seconds.
    cap: float
    # Whether to count every solution, or to find one.
    counting: bool
    scratch: Path
    durer: Path

    def write_input(self, data: object) -> Path:
        path = self.scratch / "input.json"
        path.write_text(json.dumps(data))
        return path

    def write_grid(self) -> Path:
        """The puzzle as Durer reads it."""
        rows = [[None if cell == BLANK else cell for cell in row] for row in self.puzzle.grid]
        kind = self.puzzle.kind
        return self.write_input({"grid": rows, "kind": kind} if kind else rows)

    def breaks_symmetry(self) -> bool:
        """Whether a peer counts only the squares in Frénicle's form. Durer does so by itself."""
        return self.counting and self.puzzle.is_empty() and len(self.puzzle.grid) > 1

    def total(self, found: int) -> int:
        """How many solutions those that a peer found stand for."""
        return found * IMAGES_OF_A_SQUARE if self.breaks_symmetry() else found


@dataclass(frozen=True)
class Launch:
    command: list[Word]
    # Reads the output. No answer means that the cap came first.
    read: Callable[[str], Answer | None]
    statuses: Container[int] = (0,)


@dataclass(frozen=True)
class Run:
    # With no answer, both times are the cap.
    answer: Answer | None
    cpu: float
    wall: float
    megabytes: float


def durer(job: Job, threads: int) -> Launch:
    def read(output: str) -> Answer | None:
        result = json.loads(output)
        if result["status"] == "stopped":
            return None
        if job.counting:
            return int(result["total"])
        if result["status"] == "none":
            return 0
        solution: Grid = result["solution"]
        return solution

    task = ["count"] if job.counting else ["solve", "--first"]
    options = f"--format json --threads {threads} --seed {job.seed} --time-limit {job.cap}".split()
    command: list[Word] = [job.durer, *task, job.write_grid(), *options]
    return Launch(command, read, statuses=(DONE, NO_SOLUTION, STOPPED))


def gecode(job: Job) -> Launch:
    def read(output: str) -> Answer | None:
        solutions = [line for line in output.splitlines() if line.startswith("[[")]
        if solutions and not job.counting:
            solution: Grid = json.loads(solutions[0])
            return solution
        is_exhausted = "==========" in output or "=====UNSATISFIABLE=====" in output
        return job.total(len(solutions)) if is_exhausted else None

    # The model is written before the clock starts.
    exported = measure([job.durer, "export", job.write_grid()]).output
    model = job.scratch / "model.mzn"
    model.write_text(minizinc.tuned(exported, job.counting, job.breaks_symmetry()))
    milliseconds = round(1000 * job.cap)
    options = f"--solver gecode --random-seed {job.seed} --time-limit {milliseconds}".split()
    options += ["--all-solutions"] if job.counting else minizinc.RESTARTS
    return Launch(["minizinc", *options, model], read)


def cp_sat(job: Job, workers: int) -> Launch:
    def read(output: str) -> Answer | None:
        answer: Answer | None = json.loads(output)
        return job.total(answer) if isinstance(answer, int) else answer

    request = {
        "clues": job.puzzle.grid,
        "kind": job.puzzle.kind,
        "workers": workers,
        "counting": job.counting,
        "frenicle": job.breaks_symmetry(),
        "seed": job.seed,
        "cap": job.cap,
    }
    return Launch([sys.executable, HERE / "cp_sat.py", job.write_input(request)], read)


SOLVERS: dict[str, Callable[[Job], Launch]] = {
    "durer": partial(durer, threads=1),
    "durer-2-threads": partial(durer, threads=2),
    "gecode": gecode,
    "cp-sat": partial(cp_sat, workers=1),
    "cp-sat-all-cores": partial(cp_sat, workers=os.cpu_count() or 1),
}
# Several of CP-SAT's workers may each report the same solution.
CANNOT_COUNT = {"cp-sat-all-cores"}


def run_solver(solver: str, job: Job) -> Run:
    launch = SOLVERS[solver](job)
    finished = measure(launch.command, statuses=launch.statuses)
    answer = launch.read(finished.output)
    if answer is None:
        return Run(answer, job.cap, job.cap, finished.megabytes)
    return Run(answer, finished.cpu, finished.wall, finished.megabytes)
