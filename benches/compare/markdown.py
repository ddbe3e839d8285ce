"""Prints a Markdown table row by row, so that a long measurement shows how far it is."""

import math


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|", flush=True)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def rounded(number: float, digits: int = 2) -> str:
    """A positive number to so many significant digits, or to a whole number, with no exponent."""
    decimals = digits - 1 - math.floor(math.log10(number))
    return f"{number:.{max(decimals, 0)}f}"


def listed(items: list[str]) -> str:
    """Two or more items, as in "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}"
