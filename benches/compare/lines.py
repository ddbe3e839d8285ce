"""The lines of each kind of square, sharing no code with Durer.

A line is its cells, counted row by row from 0. Whatever its length, their mean is that of all the
values.
"""

from collections.abc import Iterable

Line = list[int]


def lines_of(order: int, kind: str | None) -> list[Line]:
    places, half = range(order), order // 2

    def line(cells: Iterable[tuple[int, int]]) -> Line:
        """Positions wrap round the edges."""
        return [row % order * order + column % order for row, column in cells]

    def transposed(cells: Line) -> Line:
        return line((cell % order, cell // order) for cell in cells)

    def diagonals(shift: int) -> list[Line]:
        falling = line((row, shift + row) for row in places)
        return [falling, line((row, shift - 1 - row) for row in places)]

    everywhere = [(row, column) for row in places for column in places]
    rows = [line((row, column) for column in places) for row in places]
    blocks = [
        line((row + down, column + right) for down in (0, 1) for right in (0, 1))
        for row, column in everywhere
    ]
    lines = rows + [transposed(row) for row in rows]
    if kind not in ("semi", "franklin"):
        lines += diagonals(0)

    match kind:
        case None | "semi":
            pass
        case "pandiagonal":
            lines += [diagonal for shift in places[1:] for diagonal in diagonals(shift)]
        case "associative":
            lines += [line([(row, column), (~row, ~column)]) for row, column in everywhere]
        case "most-perfect":
            lines += blocks
            lines += [
                line([(row, column), (row + half, column + half)]) for row, column in everywhere
            ]
        case "franklin":
            across = [row[:half] for row in rows] + [row[half:] for row in rows]
            for start in places:
                for slope in (1, -1):
                    depths = [min(column, order - 1 - column) for column in places]
                    across.append(line((start + slope * depths[it], it) for it in places))
            lines += blocks + across + [transposed(cells) for cells in across]
        case "concentric":
            for inner_order in range(order - 2, 2, -2):
                margin = (order - inner_order) // 2
                for inner in lines_of(inner_order, None):
                    cells = [divmod(cell, inner_order) for cell in inner]
                    lines.append(line((margin + row, margin + column) for row, column in cells))
        case _:
            raise ValueError(f"there is no kind {kind}")
    return lines


def twice_the_sum(order: int, line: Line) -> int:
    """Doubled, since the mean may be a half."""
    return len(line) * (order * order + 1)
