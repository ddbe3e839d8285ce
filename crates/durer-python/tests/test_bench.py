"""`bench`, and pruning rules that are written in Python."""

from fractions import Fraction

import pytest

import durer

TWO_CLUES = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? 16"


def pairs(board, cell):
    """A line with two open cells needs two unused values that add up to its rest."""
    return all(
        any(board.copies_left(line.rest - it) > (2 * it == line.rest) for it in board.unused)
        for line in board.lines_through(cell)
        if line.open == 2
    )


def test_a_sound_rule_saves_nodes_and_loses_no_solution():
    run = durer.bench(TWO_CLUES, strategies="bounds+cell=reading", pruning=pairs, node_limit=10**7)
    plain, pruned = run.results
    assert pruned.strategy == "bounds+cell=reading+pairs"
    assert pruned.solutions == plain.solutions == durer.count(TWO_CLUES).total > 0
    assert pruned.nodes < plain.nodes


def test_a_rule_that_cuts_too_much_is_named():
    def no_corner_two(board, _cell):
        return board.cells[0] != 2

    with pytest.warns(durer.Note, match=r"`line\+no_corner_two` loses solutions"):
        _, pruned = durer.bench(3, strategies="line", pruning=no_corner_two, time_limit=99).results
    assert (pruned.solutions, pruned.expected) == (6, 8)


def test_a_board_has_the_true_values_of_its_cells_and_lines():
    boards = []

    def keep(board, cell):
        boards.append((board, cell))
        return True

    durer.bench(3, values="1/8..9/8:1/8", strategies="forced", pruning=keep, time_limit=99)
    assert boards
    for board, cell in boards:
        placed = [value for value in board.cells if value is not None]
        assert board.cells[cell] is not None and len(board.lines) == 8
        assert sorted(placed + board.unused) == [Fraction(it, 8) for it in range(1, 10)]
        for line in board.lines:
            values = [board.cells[it] for it in line.cells]
            assert line.open == values.count(None)
            assert line.rest == Fraction(15, 8) - sum(filter(None, values))


@pytest.mark.parametrize("threads", [1, 2])
def test_an_exception_in_a_rule_reaches_the_caller(threads):
    def broken(board, _cell):
        return board.cells[99]

    with pytest.raises(IndexError) as raised:
        durer.bench(4, strategies="forced", pruning=broken, threads=threads, time_limit=1e9)
    assert raised.traceback[-1].name == "broken"


def test_a_rule_must_answer_and_needs_a_strategy_that_asks_it():
    with pytest.raises(TypeError, match="True or False"):
        durer.bench(3, strategies="line", pruning=lambda _board, _cell: None)
    with pytest.raises(ValueError, match="pruning: `auto`"):
        durer.bench(3, strategies="auto", pruning=pairs)


def test_one_bad_input_costs_none_of_the_other_results():
    with pytest.warns(durer.Note, match="2: the text, line 2"):
        results = durer.bench(3, "1 2\n3", "star:5", strategies="forced").results
    assert [run.solutions for run in results] == [8, 0]
