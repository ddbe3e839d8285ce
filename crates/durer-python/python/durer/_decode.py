"""Turns the engine's JSON into a result, as the result's annotations say.

In JSON, a count, a fraction and a large integer are text. So only its annotation tells "3/8"
from a title.
"""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from ._grid import Cell, Frame, Grid

Result = TypeVar("Result")
Decoder = Callable[[Any, Frame], Any]

NUMBER = re.compile(r"-?\d+(/\d+)?")


def decoded(kind: type[Result], data: object, frame: Frame) -> Result:
    return cast(Result, _decoder(cast(Any, kind))(data, frame))


@cache
def _decoder(kind: Any) -> Decoder:
    options = get_args(kind)
    if is_dataclass(kind):
        return _record(kind)
    if kind is Grid:
        return _grid
    if kind is int:
        # By itself, `int` refuses a text of over 4,300 digits.
        return lambda data, _: int(Decimal(data))
    if get_origin(kind) is list:
        item = _decoder(options[0])
        return lambda data, frame: [item(each, frame) for each in data]
    if get_origin(kind) is dict:
        entry = _decoder(options[1])
        return lambda data, frame: {key: entry(each, frame) for key, each in data.items()}
    if Fraction in options:
        return lambda data, _: _cell(data)
    if options and get_origin(kind) is not Literal:
        return _one_of(options)
    return lambda data, _: data


def _record(kind: Any) -> Decoder:
    parts = [(field.name, _decoder(cast(Any, field.type))) for field in fields(kind)]
    return lambda data, frame: kind(*[decode(data.get(name), frame) for name, decode in parts])


def _one_of(options: tuple[Any, ...]) -> Decoder:
    """A union has at most None, one grid or list, and one other type."""
    by_being_list = {
        option is Grid or get_origin(option) is list: _decoder(option)
        for option in options
        if option is not type(None)
    }
    return lambda data, frame: (
        None if data is None else by_being_list[isinstance(data, list)](data, frame)
    )


def _grid(data: list[Any], frame: Frame) -> Grid:
    cells = chain.from_iterable(data) if isinstance(data[0], list) else data
    return Grid(tuple(map(_cell, cells)), frame)


def _cell(data: int | str | None) -> Cell:
    if isinstance(data, str) and NUMBER.fullmatch(data):
        return Fraction(data) if "/" in data else int(data)
    return data
