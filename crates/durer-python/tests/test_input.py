"""The forms of a puzzle and of its keywords, and the errors for bad ones."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import durer

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
CLUES = [[8, None, None], [None, 5, 7], [None, None, None]]


@pytest.mark.parametrize(
    "puzzle",
    [
        CLUES,
        tuple(map(tuple, CLUES)),
        {"grid": numpy.array(CLUES, dtype=float), "values": range(1, 10)},
        {"shape": "3x3", "clues": {0: 8, 4: Fraction(5), 5: 7}},
        sum(CLUES, []),
        "8 ？ ？\r\n？ 5 7\r\n？ ？ ？",
        numpy.array(CLUES),
        numpy.array(CLUES, dtype=float),
        numpy.ma.masked_invalid(numpy.array(CLUES, dtype=float)),
        list(numpy.array(CLUES, dtype=numpy.float32)),
        [[numpy.int8(8), "?", "*"], ["", Fraction(5), Decimal(7)], [None] * 3],
    ],
)
def test_every_form_gives_the_same_solution(puzzle):
    assert durer.solve(puzzle).solution == LO_SHU


def test_a_narrow_float_is_the_decimal_that_it_prints_as():
    tenths = numpy.array(LO_SHU, dtype=numpy.float32) / 10
    assert durer.check(tenths, values="any").sum == Fraction(3, 2)


def test_a_file_is_read_in_its_own_encoding(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text("title: Dürer\n8 ? ?\n? 5 7\n? ? ?", encoding="utf-16")
    assert durer.solve(path).title == "Dürer"
    with pytest.raises(FileNotFoundError):
        durer.solve(tmp_path / "missing.txt")


def test_what_the_reader_assumes_is_a_warning_at_the_callers_line():
    with pytest.warns(durer.Note, match="0 is read as a blank") as notes:
        assert durer.solve(numpy.array([[8, 0, 0], [0, 5, 7], [0, 0, 0]])).solution == LO_SHU
    assert notes[0].filename == __file__


@pytest.mark.parametrize(
    ("values", "centre"),
    [
        (range(2, 20, 2), 10),
        (range(4, -5, -1), 0),
        (range(100, 1000, 100), 500),
        ([100 * value for value in range(1, 10)], 500),
        (numpy.arange(9), 4),
        ([value / 10 for value in range(1, 10)], Fraction(1, 2)),
        ({Fraction(value, 3) for value in range(9)}, Fraction(4, 3)),
    ],
)
def test_values_are_any_collection_of_numbers(values, centre):
    assert durer.solve(numpy.int64(3), values=values).solution[1, 1] == centre


def test_values_may_be_in_a_file_but_a_dict_never_names_one(tmp_path):
    path = tmp_path / "b000290.txt"
    path.write_text("".join(f"{index} {10 * index}\n" for index in range(9)))
    assert durer.solve(3, values=path).sum == durer.solve(3, values=f"@{path}").sum == 120
    with pytest.raises(ValueError, match="only the option"):
        durer.solve({"n": 3, "values": f"@{path}"})


def test_a_dict_states_a_figure_with_its_own_lines():
    triangle = {"cells": 6, "lines": [(0, 1, 2), (2, 3, 4), (4, 5, 0)], "sum": 9}
    assert durer.count(triangle).total == 6
    assert durer.check(durer.solve(triangle).solution).valid


def test_rules_and_shapes_are_keywords():
    assert durer.count(5, kind=["pandiagonal", "associative"]).distinct == 16
    assert durer.count(3, values=range(2), repeats=True).total == 2
    assert durer.solve(3, values="primes", sum="min").sum == 177
    assert durer.solve([[8, -1, -1], [-1, 5, 7], [-1] * 3], blank=-1).solution == LO_SHU
    assert durer.count([[None] * 4] * 2, shape="rectangle").total == durer.count("2x4").total
    assert durer.solve(3, product="min").product == 216
    assert durer.count(3, rule=["r1c1 < r1c2", "r1c1 < r1c3"]).total == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: durer.solve("8 1 6\n3 ¿¿ 7\n4 9 2"), 'line 2: .* pass blank="¿¿"'),
        (lambda: durer.solve([[1, 2], [3]]), "line 2: this row has 1 cell"),
        (lambda: durer.solve([[float("inf")]]), "line 1"),
        (lambda: durer.solve([[10**30]]), "line 1"),
        (lambda: durer.solve([[3, 1], [1, 1, 8]]), "this row has"),
        (lambda: durer.solve("puzzle.txt"), "pass Path"),
        (lambda: durer.count(3, shape="hexagon"), "hexagon:3"),
        (lambda: durer.bench(3, runs=0), "at least 1"),
        (lambda: durer.solve([]), "line 1"),
        (lambda: durer.solve(-3), "whole number"),
        (lambda: durer.solve(3, values=[]), "values"),
        (lambda: durer.solve(3, kind="round"), "kind: "),
        (lambda: durer.solve(3, strategy="best"), "best"),
        (lambda: durer.explain(3, strategy="forced"), "strategy: it is only for"),
        (lambda: durer.solutions(3, limit=-1), "limit: "),
        (lambda: durer.solve({"grid": CLUES, "valeus": "1..9"}), "values"),
        (lambda: durer.worksheet([]), "needs a puzzle"),
        (lambda: durer.solve(3, threads=0), "threads"),
        (lambda: durer.solve(3, time_limit=-1), "time_limit"),
        (lambda: durer.solve("3 ? / ? ?\n\n4 ? / ? ?"), "2 puzzles"),
        (lambda: durer.count(3, sum="min"), "only solve"),
        (lambda: durer.count(7), r"out of reach.*durer\.estimate\(7\)"),
        (lambda: durer.solutions(3, values="any"), r"durer\.solve"),
        (lambda: durer.check(CLUES), "only a full grid"),
        (lambda: durer.construct(2), "no such square"),
        (lambda: durer.construct(20_000), "3,000"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_wrong_type_or_keyword_is_a_type_error():
    for puzzle, options in [(3.5, {}), (None, {}), ([[{}]], {}), (3, {"knid": "semi"})]:
        with pytest.raises(TypeError):
            durer.solve(puzzle, **options)


def test_a_grid_is_rows_an_array_and_a_picture():
    grid = durer.construct(3)
    assert (len(grid), grid[-1], grid[1, 2], grid[:1]) == (3, [4, 9, 2], 7, LO_SHU[:1])
    assert numpy.array_equal(numpy.array(grid), LO_SHU)
    assert numpy.asarray(grid, dtype=float).dtype == float
    with pytest.raises(IndexError):
        grid[3]
    texts = ElementTree.fromstring(grid._repr_svg_()).findall(".//{*}text")
    assert [int(text.text) for text in texts] == list(grid.cells)
    large = durer.solve(durer.construct(120)).solution
    assert large._repr_svg_() is None and len(str(large).splitlines()) == 120


def test_numpy_is_not_needed():
    program = "import sys, durer; print(durer.construct(3)); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("keyword", ["values", "blank", "kind", "sum"])
def test_bytes_are_never_taken_for_numbers(keyword):
    with pytest.raises(TypeError, match="bytes"):
        durer.solve(3, **{keyword: b"1..9"})


def test_totals_and_a_sheet_are_keywords():
    puzzle = [[None, 2, None], [None] * 3, [None, None, 6]]
    solved = durer.solve(puzzle, row_sums=[14, 10, None], column_sums="12,13,20")
    assert solved.solution == [[3, 2, 9], [1, 4, 5], [8, 7, 6]]
    assert solved.rules.row_sums == [14, 10, None]
    assert durer.check(solved.solution).valid
    assert "= 14" in str(solved.solution)
    book = Path(__file__).parents[2] / "durer-formats/tests/fixtures/class.xlsx"
    with pytest.warns(durer.Note):
        assert durer.solve(book, sheet="Easy").sum == 21


def test_the_one_solution_in_any_numbers_is_a_grid():
    solved = durer.solve("2 9 ? / ? 6 ? / ? ? ?")
    assert (solved.status, solved.in_any_numbers[1]) == ("none", [11, 6, 1])
