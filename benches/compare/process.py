"""Runs a command as a whole process, and measures its time and memory."""

import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path

KILOBYTES_PER_MEGABYTE = 1024

Word = str | int | float | Path


class MeasurementError(Exception):
    """A run failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Finished:
    """What a process printed, and what it cost. Times are in seconds."""

    status: int
    output: str
    cpu: float
    wall: float
    megabytes: float


def measure(
    command: Sequence[Word], *, statuses: Container[int] = (0,), keep_output: bool = True
) -> Finished:
    """Runs the command, which must end with one of `statuses`."""
    words = [str(word) for word in command]
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output") if keep_output else Path(os.devnull)
        errors, memory = Path(scratch, "errors"), Path(scratch, "memory")
        # A child of Python would report Python's memory as its peak; one of GNU time does not.
        timed = ["time", "--quiet", "--format=%M", f"--output={memory}", *words]
        with output.open("w") as stdout, errors.open("w") as stderr:
            started = time.perf_counter()
            child = subprocess.Popen(timed, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            _, wait_status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(wait_status)
        if child.returncode not in statuses:
            raise MeasurementError(
                f"`{shlex.join(words)}` ended with status {child.returncode}:\n{errors.read_text()}"
            )
        return Finished(
            status=child.returncode,
            output=output.read_text(),
            cpu=usage.ru_utime + usage.ru_stime,
            wall=wall,
            megabytes=int(memory.read_text()) / KILOBYTES_PER_MEGABYTE,
        )
