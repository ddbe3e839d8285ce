"""Calls that would never end by themselves, so a fault here shows as a hang and not as a time."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import pytest

import durer

NEVER = float("inf")

pytestmark = pytest.mark.filterwarnings("ignore:there are far too many squares")


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts its background jobs with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_the_time_limit_gives_what_is_known():
    counted = durer.count(6, time_limit=0.3)
    assert (counted.status, counted.total) == ("stopped", None) and counted.at_least >= 0


def test_a_list_that_is_cut_short_never_looks_whole():
    with pytest.raises(TimeoutError):
        for _ in durer.solutions(6, time_limit=0.3):
            pass


@pytest.mark.parametrize(
    "call",
    [
        lambda progress: durer.count(6, time_limit=NEVER, progress=progress),
        lambda progress: durer.solve(6, strategy="none", progress=progress),
        lambda progress: durer.estimate(6, time_limit=NEVER, progress=progress),
        lambda progress: durer.bench(5, time_limit=NEVER, progress=progress),
        lambda progress: list(durer.solutions(6, strategy="none", progress=progress)),
    ],
)
def test_ctrl_c_stops_a_call(call):
    def press(_share):
        threading.Timer(0.01, os.kill, [os.getpid(), signal.SIGINT]).start()

    with pytest.raises(KeyboardInterrupt):
        call(press)
    assert durer.count(3).total == 8


def test_progress_rises_to_one():
    shares = []
    assert durer.count(5, progress=shares.append).distinct == 275_305_224
    assert shares == sorted(shares) and shares[-1] == 1


def test_other_threads_work_meanwhile_and_an_exception_stops_the_call():
    totals = []
    other = threading.Thread(target=lambda: totals.append(durer.count(4).total))

    def watch(_share):
        if totals:
            raise LookupError
        if other.ident is None:
            other.start()

    with pytest.raises(LookupError):
        durer.count(6, time_limit=NEVER, progress=watch)
    assert totals == [7040]


def test_a_forked_process_has_threads_of_its_own():
    durer.count(4)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(durer.count, [4]).total == 7040


def test_the_command_answers_ctrl_c_itself():
    words = [sys.executable, "-m", "durer", "list", "6", "--format", "plain"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, notes = process.communicate()
    assert process.returncode == -signal.SIGINT and b"Traceback" not in notes


@pytest.mark.parametrize("function", [durer.solve, durer.count, durer.explain, durer.estimate])
def test_the_time_limit_covers_an_input_that_never_ends(function):
    assert function(3, values=itertools.count(), time_limit=0.1).status == "stopped"


def test_a_call_without_a_status_raises_when_its_input_takes_too_long():
    with pytest.raises(TimeoutError):
        durer.check([[1]], values=itertools.count(), time_limit=0.1)


def test_a_list_from_before_a_fork_is_an_error_in_the_child():
    squares = durer.solutions(6)
    child = os.fork()
    if child == 0:
        try:
            next(squares)
        except RuntimeError:
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert durer.check(next(squares)).valid
