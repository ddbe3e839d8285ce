"""The examples of the manual and of the docstrings print what they show."""

import doctest
import re
from pathlib import Path

import pytest

import durer
from durer import _functions

ROOT = Path(__file__).parents[3]


def test_the_manual():
    page = "docs/python.md"
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < attempted


@pytest.mark.parametrize("module", [durer, _functions])
def test_the_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert failed == 0 < attempted
