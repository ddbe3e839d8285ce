"""An SVG of how many puzzles each solver finishes within a time, on a logarithmic scale."""

import math
from dataclasses import dataclass

from solvers import Run

COLOURS = ["#1450b4", "#6fa3ef", "#c2410c", "#15803d", "#6cc08b"]
# The plotting area and its margins, in pixels.
WIDTH, HEIGHT = 520, 280
LEFT, TOP, RIGHT, BOTTOM = 50, 30, 130, 50
FONT_SIZE, LINE_HEIGHT = 12, 18
# The time axis starts at ten to this power, in seconds.
FIRST_DECADE = -3
# Steps between the horizontal grid lines.
BANDS = 4


@dataclass(frozen=True)
class Axes:
    puzzles: int
    last_decade: int

    def x(self, seconds: float) -> float:
        share = (math.log10(seconds) - FIRST_DECADE) / (self.last_decade - FIRST_DECADE)
        return round(LEFT + WIDTH * min(max(share, 0), 1), 1)

    def y(self, solved: float) -> float:
        return round(TOP + HEIGHT * (1 - solved / self.puzzles), 1)


def plot(runs_of: dict[str, list[Run]], puzzles: int, seeds: int, cap: float) -> str:
    axes = Axes(puzzles, last_decade=max(math.ceil(math.log10(cap)), FIRST_DECADE + 1))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + RIGHT}" '
        f'height="{TOP + HEIGHT + BOTTOM}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="{FONT_SIZE}">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *grid_and_labels(axes),
    ]
    for index, (solver, runs) in enumerate(runs_of.items()):
        # The curve steps up at each run that finished, by that run's share of a puzzle.
        path = f"M{LEFT} {axes.y(0)}"
        walls = sorted(run.wall for run in runs if run.answer is not None)
        for finished, wall in enumerate(walls, 1):
            path += f"H{axes.x(wall)}V{axes.y(finished / seeds)}"
        path += f"H{axes.x(cap)}"
        colour = COLOURS[index]
        parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        legend_y = TOP + FONT_SIZE + LINE_HEIGHT * index
        parts.append(text(LEFT + WIDTH + FONT_SIZE, legend_y, solver, "start", colour))
    return "\n".join([*parts, "</svg>\n"])


def grid_and_labels(axes: Axes) -> list[str]:
    foot = TOP + HEIGHT
    parts = [
        text(LEFT, TOP - FONT_SIZE, f"Puzzles solved, of {axes.puzzles}", "start"),
        text(LEFT + WIDTH / 2, foot + 2 * LINE_HEIGHT, "Wall-clock seconds for one puzzle"),
    ]
    for decade in range(FIRST_DECADE, axes.last_decade + 1):
        seconds = 10.0**decade
        parts.append(f'<path d="M{axes.x(seconds)} {TOP}v{HEIGHT}" stroke="#ddd"/>')
        parts.append(text(axes.x(seconds), foot + LINE_HEIGHT, f"{seconds:g}"))
    for solved in sorted({axes.puzzles * band // BANDS for band in range(BANDS + 1)}):
        parts.append(f'<path d="M{LEFT} {axes.y(solved)}h{WIDTH}" stroke="#ddd"/>')
        parts.append(text(LEFT - FONT_SIZE / 2, axes.y(solved) + FONT_SIZE / 3, str(solved), "end"))
    return parts


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#000") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{words}</text>'
