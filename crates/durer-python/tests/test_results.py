"""Each function's results, against the command's JSON and known figures."""

import dataclasses
import json
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import durer

PUZZLES = Path(__file__).parents[3] / "puzzles"
DURERS = "16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1"
TIMES = {"seconds", "speed_up", "spread"}


def run_command(*words, text=""):
    program = Path(sys.executable).with_name("durer")
    words = [program, *words, "--format", "json", "--threads", "1"]
    return subprocess.run(words, input=text, capture_output=True, text=True)


def command(*words, text=""):
    return json.loads(run_command(*words, text=text).stdout)


def as_keywords(text):
    """The command's advice, as Python words it."""
    text = text.replace("--repeats", "repeats=True")
    return re.sub(r"--(\w+) '?([^\s',;]+(?:,[^\s',;]+)*)'?", r'\1="\2"', text)


def assert_same(ours, theirs):
    """Every field of the JSON is an attribute with the same value."""
    if dataclasses.is_dataclass(ours):
        for name, value in theirs.items():
            own = getattr(ours, name)
            if name not in TIMES:
                assert_same(own, value)
    elif isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(list(ours.values()), list(theirs.values()))
    elif isinstance(theirs, list):
        for own, value in zip(ours, theirs, strict=True):
            assert_same(own, value)
    else:
        assert str(ours) == as_keywords(str(theirs))


@pytest.mark.parametrize("path", sorted(PUZZLES.iterdir()), ids=lambda path: path.name)
def test_sample_puzzles_have_the_commands_results(path):
    for function in [durer.solve, durer.count]:
        assert_same(function(path, threads=1), command(function.__name__, path))


def test_the_other_functions_have_the_commands_results():
    assert_same(durer.explain(DURERS, threads=1), command("explain", text=DURERS))
    wrong = "8 1 6 / 3 5 7 / 4 9 9"
    assert_same(durer.check(wrong), command("check", text=wrong))
    [new] = durer.generate("star:6", seed=3, steps=True)
    assert_same(new, command("generate", "star:6", "--seed", "3", "--steps"))
    assert_same(
        durer.estimate(5, samples=3000, seed=1),
        command("estimate", "5", "--samples", "3000", "--seed", "1"),
    )
    assert_same(
        durer.bench(3, strategies="line,forced", profile=True, threads=1),
        command("bench", "3", "--strategies", "line,forced", "--profile"),
    )
    assert_same(
        durer.construct(6, method="lux"), command("construct", "6", "--method", "lux")["solution"]
    )


def test_counts_are_ints_and_values_are_ints_or_fractions():
    total = durer.count(36, kind="most-perfect").total
    assert type(total) is int and total > 2**64
    solved = durer.solve("3/8 ? ? / ? ? 1/4 / ? ? x", sum=1, values="any")
    assert solved.marked == {"x": Fraction(7, 24)} and type(solved.sum) is int
    eighths = next(durer.solutions(3, values="1/8..9/8:1/8"))
    assert eighths[1, 1] == Fraction(5, 8)
    assert {type(cell) for cell in eighths.cells} == {int, Fraction}
    assert durer.solve("title: 1/2\n3").title == "1/2"


def test_a_list_has_each_solution_once():
    grids = list(durer.solutions(4))
    assert len(set(grids)) == len(grids) == 7040
    assert all(durer.check(grid).valid for grid in grids[::500])
    assert len(list(durer.solutions("star:6", distinct=True))) == 80
    assert list(durer.solutions(2)) == []
    assert len(set(durer.solutions(7, limit=5))) == 5
    drawn = [list(durer.solutions(4, random=True, seed=seed, limit=3)) for seed in [1, 1, 2]]
    assert drawn[0] == drawn[1] != drawn[2]


def test_a_new_puzzle_brings_its_shape_and_rules_along():
    for order, options in [
        (3, {"values": range(-4, 5)}),
        (3, {"values": "1..40", "sum": 45, "algebra": True}),
        ("triangle:4", {"sum": 20}),
    ]:
        [new] = durer.generate(order, seed=1, **options)
        solved = durer.solve(new.puzzle)
        assert (solved.status, solved.solution) == ("unique", new.solution)
        assert new.puzzle._repr_svg_().startswith("<svg")


def test_results_can_be_pickled():
    solved = durer.solve("hexagon:3")
    copy = pickle.loads(pickle.dumps(solved))
    assert copy == solved and str(copy.solution) == str(solved.solution)


@pytest.mark.parametrize(
    "text", ["8 0 0 / 0 5 7 / 0 0 0", "0 0 5 / 0 8 0 / 0 0 9", "x+5 x-2 2x / ? ? ? / ? ? 40"]
)
def test_notes_and_advice_are_the_commands(text):
    with pytest.warns(durer.Note) as caught:
        solved = durer.solve(text, threads=1)
    assert_same(solved, command("solve", text=text))
    notes = run_command("solve", text=text).stderr.splitlines()
    assert [f"note: {note.message}" for note in caught] == list(map(as_keywords, notes))


def test_integers_of_any_size_are_ints():
    solved = durer.solve(10, values=range(10**15 - 99, 10**15 + 1), first=True)
    assert type(solved.sum) is int and solved.sum == 9_999_999_999_999_505
    assert 10**5742 <= durer.count(2000, kind="most-perfect").total < 10**5743
