"""One run of CP-SAT, as a process of its own.

The argument is a JSON file with the fields of `Request`. The output, in JSON, is a solution, a
count, or null if the cap came first.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model

from lines import lines_of, twice_the_sum

Variables = list[list[cp_model.IntVar]]


@dataclass(frozen=True)
class Request:
    # 0 is a blank.
    clues: list[list[int]]
    kind: str | None
    workers: int
    counting: bool
    # Whether to keep only one of each square's eight rotations and reflections.
    frenicle: bool
    seed: int
    # In seconds.
    cap: float


class Counter(cp_model.CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def add_square(model: cp_model.CpModel, request: Request) -> Variables:
    order = len(request.clues)

    def variable(clue: int) -> cp_model.IntVar:
        if clue == 0:
            return model.new_int_var(1, order * order, "")
        return model.new_int_var(clue, clue, "")

    rows = [[variable(clue) for clue in row] for row in request.clues]
    cells = [cell for row in rows for cell in row]
    falling = [row[index] for index, row in enumerate(rows)]
    rising = [row[-1 - index] for index, row in enumerate(rows)]
    model.add_all_different(cells)
    for line in lines_of(order, request.kind):
        model.add(2 * sum(cells[cell] for cell in line) == twice_the_sum(order, line))
    if request.frenicle:
        # The least corner is at the top left, and its lesser neighbour is on its right.
        for corner in (rows[0][-1], rows[-1][0], rows[-1][-1]):
            model.add(rows[0][0] < corner)
        model.add(rows[0][1] < rows[1][0])
    if request.counting:
        model.add_decision_strategy(
            [*falling, *rising, *cells], cp_model.CHOOSE_FIRST, cp_model.SELECT_LOWER_HALF
        )
    return rows


def answer(request: Request) -> list[list[int]] | int | None:
    model = cp_model.CpModel()
    rows = add_square(model, request)
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = request.workers
    solver.parameters.random_seed = request.seed
    solver.parameters.max_time_in_seconds = request.cap
    if request.counting:
        solver.parameters.search_branching = cp_model.FIXED_SEARCH
        solver.parameters.enumerate_all_solutions = True
        # The linear relaxation makes enumeration several times slower.
        solver.parameters.linearization_level = 0
    status = solver.solve(model, counter)
    if status == cp_model.OPTIMAL and not request.counting:
        return [[solver.value(cell) for cell in row] for row in rows]
    if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        return counter.solutions
    return None


if __name__ == "__main__":
    print(json.dumps(answer(Request(**json.loads(Path(sys.argv[1]).read_text())))))
