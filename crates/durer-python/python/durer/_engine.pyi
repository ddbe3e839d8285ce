from collections.abc import Callable
from fractions import Fraction
from typing import final

__version__: str

@final
class Job:
    def __new__(
        cls,
        request: str,
        inputs: list[tuple[str, bytes]],
        progress: Callable[[float], object] | None,
    ) -> Job: ...
    def reply(self) -> str: ...
    def grids(self) -> list[bytes | tuple[int | Fraction, ...]]: ...

def draw(puzzle: bytes, solution: list[str] | None, as_svg: bool) -> str: ...
def command(arguments: list[str]) -> int: ...
