"""How a notebook draws results and worksheets."""

from dataclasses import fields, is_dataclass
from decimal import Decimal
from html import escape
from typing import Any

from ._grid import Grid

LEFT = 'style="text-align: left"'


class Drawn:
    """A dataclass that a notebook draws as a table of the fields that its `repr` has."""

    def _repr_html_(self) -> str:
        rows = (
            f"<tr><th>{name}</th><td {LEFT}>{_html(value)}</td></tr>"
            for name, value in _fields(self).items()
            if value is not None and value != [] and value != {}
        )
        return f"<table>{''.join(rows)}</table>"


class Page(str):
    """The text of a web page. A notebook draws it in a frame, which keeps their styles apart."""

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 40em; background: white"
        return f'<iframe sandbox style="{style}" srcdoc="{escape(self)}"></iframe>'


def _fields(result: Any) -> dict[str, object]:
    return {field.name: getattr(result, field.name) for field in fields(result) if field.repr}


def _html(value: object) -> str:
    if isinstance(value, Grid):
        return value._repr_svg_() or f"A grid of {len(value.cells):,} cells"
    if isinstance(value, list) and value and is_dataclass(value[0]):
        heads = "".join(f"<th {LEFT}>{name}</th>" for name in _fields(value[0]))
        rows = (
            "".join(f"<td {LEFT}>{_html(cell)}</td>" for cell in _fields(row).values())
            for row in value
        )
        return f"<table><tr>{'</tr><tr>'.join([heads, *rows])}</tr></table>"
    if isinstance(value, list):
        return ", ".join(map(_html, value))
    if isinstance(value, dict):
        return ", ".join(f"{escape(name)} = {_html(item)}" for name, item in value.items())
    if isinstance(value, int) and not isinstance(value, bool):
        # By itself, `str` refuses an integer of over 4,300 digits.
        return f"{Decimal(value):,}"
    return (
        "" if value is None else escape(f"{value:.6g}" if isinstance(value, float) else str(value))
    )
