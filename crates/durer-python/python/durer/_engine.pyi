from collections.abc import Callable
from fractions import Fraction
from typing import TypedDict, final, type_check_only

__version__: str

@type_check_only
class Reply(TypedDict):
    notes: list[str]
    output: str
    """What the command would print."""
    frame: str
    """The JSON puzzle that its grids belong to."""
    refusal: str | None
    is_stopped: bool
    """Whether the refusal is only that the time limit came."""

@final
class Job:
    def __new__(
        cls,
        call: str,
        inputs: list[tuple[str, bytes]],
        progress: Callable[[float], object] | None,
        pruning: tuple[str, Callable[[Board, int], bool]] | None,
    ) -> Job: ...
    def reply(self) -> Reply: ...
    def grids(self) -> list[bytes | tuple[int | Fraction, ...]]: ...

@final
class Line:
    @property
    def cells(self) -> list[int]: ...
    @property
    def open(self) -> int: ...
    @property
    def rest(self) -> int | Fraction: ...

@final
class Board:
    @property
    def cells(self) -> list[int | Fraction | None]: ...
    @property
    def unused(self) -> list[int | Fraction]: ...
    @property
    def lines(self) -> list[Line]: ...
    def copies_left(self, value: int | Fraction) -> int: ...
    def lines_through(self, cell: int) -> list[Line]: ...

def draw(puzzle: bytes, solution: list[str] | None, as_svg: bool) -> str: ...
def read_values(file: bytes) -> str: ...
def command(arguments: list[str]) -> int: ...
