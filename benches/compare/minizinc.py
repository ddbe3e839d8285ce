"""Turns the model of `durer export` into one that gives Gecode its best fair setting."""

from process import MeasurementError

# The scale is the number of failures in the shortest run.
RESTARTS = ["--fzn-flags", "-restart luby -restart-scale 250"]

STANDARD_DISTINCT = 'include "alldifferent.mzn";\nconstraint alldifferent(array1d(cell));'
# Debian's MiniZinc would turn alldifferent into pairs, so Gecode's own propagator is called.
NATIVE_DISTINCT = """
predicate all_different_int(array[int] of var int: values);
constraint all_different_int(array1d(cell)) :: bounds;
"""

# One of each square's eight rotations and reflections: the least corner is at the top left, and
# its lesser neighbour is on its right.
FRENICLE = r"""
int: last = max(Side);
constraint cell[1, 1] < cell[1, last] /\ cell[1, 1] < cell[last, 1];
constraint cell[1, 1] < cell[last, last] /\ cell[1, 2] < cell[2, 1];
"""

PLAIN_SEARCH = "solve satisfy;"
COUNTING_SEARCH = """
array[int] of var int: diagonals =
  [cell[i, i] | i in Side] ++ [cell[i, max(Side) + 1 - i] | i in Side];
solve :: int_search(diagonals ++ array1d(cell), input_order, indomain_split) satisfy;
"""
FINDING_SEARCH = "solve :: int_search(array1d(cell), dom_w_deg, indomain_random) satisfy;"

# Each solution is a line of JSON.
OUTPUT = r"""
set of int: Side = index_set_1of2(cell);
output ["[" ++ join(",", [show(cell[i, ..]) | i in Side]) ++ "]\n"];
"""


def tuned(model: str, counting: bool, breaks_symmetry: bool) -> str:
    """`model` is that of a square with distinct values."""
    model = replaced(model, STANDARD_DISTINCT, NATIVE_DISTINCT)
    model = replaced(model, PLAIN_SEARCH, COUNTING_SEARCH if counting else FINDING_SEARCH)
    return model + OUTPUT + (FRENICLE if breaks_symmetry else "")


def replaced(model: str, old: str, new: str) -> str:
    if old not in model:
        raise MeasurementError(f"the exported model lacks `{old}`")
    return model.replace(old, new)
