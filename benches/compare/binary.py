"""Runs one build of durer on puzzle files, which may have any rules."""

from dataclasses import dataclass
from pathlib import Path

from process import Finished, MeasurementError, Word, measure

# Durer's exit statuses.
DONE, NO_SOLUTION, STOPPED = 0, 1, 3


@dataclass(frozen=True)
class Attempt:
    """A search for one solution."""

    # One of the exit statuses above.
    status: int
    # CPU time, or the cap if the search was stopped.
    seconds: float


@dataclass(frozen=True)
class Binary:
    path: Path

    def run(self, *words: Word, threads: int = 1, keep_output: bool = True) -> Finished:
        """Runs a command that must succeed."""
        return measure([self.path, *words, "--threads", threads], keep_output=keep_output)

    def attempt(self, puzzle: Path, cap: float, seed: int) -> Attempt:
        """Looks for a first solution on one thread, for at most `cap` seconds."""
        options = f"--first --format plain --threads 1 --time-limit {cap} --seed {seed}".split()
        finished = measure(
            [self.path, "solve", puzzle, *options], statuses=(DONE, NO_SOLUTION, STOPPED)
        )
        return Attempt(finished.status, cap if finished.status == STOPPED else finished.cpu)


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """The files that match, of which there must be at least one."""
    files = sorted(path for path in folder.glob(pattern) if path.is_file())
    if not files:
        raise MeasurementError(f"no puzzle matches {folder / pattern}")
    return files
