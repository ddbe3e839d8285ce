"""Each function's results, against known figures."""

import pickle
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import durer

OPEN = "8 ? 6 / ? 5 ? / 4 ? ?"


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
    assert len(set(durer.solutions(7, limit=5))) == 5
    drawn = [list(durer.solutions(4, random=True, seed=seed, limit=3)) for seed in [1, 1, 2]]
    assert drawn[0] == drawn[1] != drawn[2]


def test_a_list_says_why_it_is_empty_or_endless():
    with pytest.warns(durer.Note, match="no solution|Using"):
        assert list(durer.solutions(2)) == []
    with pytest.warns(durer.Note, match="far too many .* pass limit="):
        durer.solutions(7)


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


def test_integers_of_any_size_are_ints():
    solved = durer.solve(10, values=range(10**15 - 99, 10**15 + 1), first=True)
    assert type(solved.sum) is int and solved.sum == 9_999_999_999_999_505
    assert 10**5742 <= durer.count(2000, kind="most-perfect").total < 10**5743


def test_a_worksheet_takes_one_puzzle_or_several():
    rows = [[8, None, 6], [None, 5, None], [4, None, None]]
    one = durer.worksheet(OPEN)
    for same in [[OPEN], rows, [rows], sum(rows, []), {"grid": rows}, iter([OPEN])]:
        assert durer.worksheet(same) == one
    assert durer.worksheet(durer.generate(4, count=3)).count("<figure") == 6
    assert "\\documentclass" in durer.worksheet([OPEN], format="latex")


def test_a_preset_makes_a_sheet_and_puzzles_may_be_open():
    sheet = durer.new_worksheet(preset="first-sums", answers=False, seed=1)
    assert sheet.count("<figure") == sheet.count('class="bank"') == 6
    assert len(durer.generate(preset="stars", count=2)) == 2
    [new] = durer.generate(3, clues=1, allow_multiple=True)
    assert new.solutions == durer.count(new.puzzle).total > 1


def test_choices_lead_to_the_solution():
    explained = durer.explain(3)
    assert [step.cell for step in explained.steps if step.cell] == [[2, 2]]
    chosen = [step.chosen for step in explained.steps if step.chosen]
    assert len(chosen) == 8
    assert all(explained.solution[it.cell[0] - 1, it.cell[1] - 1] == it.value for it in chosen)


def test_results_draw_themselves_and_text_stays_text():
    hostile = "<script>&"
    for result in [
        durer.solve(OPEN),
        durer.explain("? ? 4 / ? ? ? / ? 7 ?"),
        durer.generate(3, seed=1)[0],
    ]:
        assert ElementTree.fromstring(result._repr_html_()).findall(".//{*}svg")
    assert "7,040" in durer.count(4)._repr_html_()
    assert "row 3" in durer.check("8 1 6 / 3 5 7 / 4 9 9")._repr_html_()

    def rule(_board, _cell):
        return True

    rule.__name__ = hostile
    table = ElementTree.fromstring(durer.bench(3, strategies="line", pruning=rule)._repr_html_())
    assert f"line+{hostile}" in table.itertext()
    frame = durer.worksheet(OPEN, title=hostile)._repr_html_()
    assert frame.startswith("<iframe sandbox") and "<script" not in frame


def test_a_certificate_holds_the_model_that_export_gives(tmp_path):
    with pytest.warns(durer.Note, match="veripb"):
        solved = durer.solve(2, certificate=tmp_path, strategy="forced")
    assert (solved.status, solved.stats.decisions) == ("none", 0)
    assert (tmp_path / "puzzle.opb").read_text() == durer.export(2, format="opb")
    assert (tmp_path / "proof.pbp").read_text().endswith("end pseudo-Boolean proof ;\n")
