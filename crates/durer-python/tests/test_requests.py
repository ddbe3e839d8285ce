"""The table of requests that every front end must answer alike, against the command."""

import dataclasses
import json
import re
import subprocess
import sys
import warnings
from pathlib import Path

import jsonschema
import pytest

import durer

ROOT = Path(__file__).parents[3]
REQUESTS = json.loads((ROOT / "crates/durer-formats/tests/fixtures/requests.json").read_text())
SAMPLES = [
    {"job": job, "puzzle": path.read_text()}
    for path in sorted((ROOT / "puzzles").iterdir())
    for job in ["solve", "count"]
]
SCHEMA = jsonschema.Draft202012Validator(
    json.loads((ROOT / "docs/results.schema.json").read_text())
)
TIMES = {"seconds", "speed_up", "speed_up_bound", "spread"}
DOCUMENTS = {"export", "worksheet"}


def from_command(job, puzzle, options):
    words = [Path(sys.executable).with_name("durer"), job, "--threads", "1"]
    for name, value in options.items():
        value = ",".join(value) if isinstance(value, list) else value
        words.append(f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}"))
    if job not in DOCUMENTS:
        words.append("--format=json")
    if job == "bench":
        words.append("-")
    run = subprocess.run(words, input=puzzle, capture_output=True, text=True)
    messages = re.split(r"^(?:note|error): ", run.stderr, flags=re.MULTILINE)[1:]
    if job in DOCUMENTS:
        results = [run.stdout] if run.stdout else []
    else:
        results = [json.loads(line) for line in run.stdout.splitlines()]
        for result in results:
            SCHEMA.validate(result)
    if job in {"list", "construct"}:
        results = [result["solution"] for result in results]
    return results, [as_keywords(message.rstrip("\n")) for message in messages]


def from_python(job, puzzle, options):
    results, refusal = [], []
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            if job == "construct":
                results = [durer.construct(int(puzzle), **options)]
            elif job in {"list", "generate"}:
                function = durer.solutions if job == "list" else durer.generate
                results = list(function(puzzle, threads=1, **options))
            else:
                results = [getattr(durer, job)(puzzle, threads=1, **options)]
        except ValueError as error:
            refusal = [str(error)]
    assert all(note.filename == __file__ for note in notes)
    return results, [str(note.message) for note in notes] + refusal


def as_keywords(text):
    """The command's words for its input, its options and its advice, as Python has them."""
    for old, new in [
        ("standard input", "the text"),
        (r"^--([\w-]+):", r"\1:"),
        (r"`durer (\w+) ?(\d*)`", r"durer.\1(\2)"),
        ("--repeats", "repeats=True"),
        (r"--(?!state)(\w+) '?([^\s',;]+(?:,[^\s',;]+)*)'?", r'\1="\2"'),
        (r"--(?!state)([\w-]+)", lambda found: f"{found[1].replace('-', '_')}=..."),
        ("--state DIR", "--state DIR to the command `durer count`"),
    ]:
        text = re.sub(old, new, text)
    return text


def without_forecast(message):
    return re.sub(r"would take .*? on this machine", "would take long", message)


def assert_same(ours, theirs):
    """Every field of the JSON is an attribute with the same value, and no other has a value."""
    if dataclasses.is_dataclass(ours):
        names = {field.name for field in dataclasses.fields(ours)}
        assert names >= theirs.keys()
        for name in names - TIMES:
            assert_same(getattr(ours, name), theirs.get(name))
    elif isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(list(ours.values()), list(theirs.values()))
    elif isinstance(theirs, list):
        for own, value in zip(ours, theirs, strict=True):
            assert_same(own, value)
    else:
        assert str(ours) == (str(theirs) if "\n" in str(theirs) else as_keywords(str(theirs)))


@pytest.mark.parametrize("row", REQUESTS + SAMPLES, ids=lambda row: row["job"])
def test_a_request_has_the_commands_response(row):
    request = row["job"], row["puzzle"], row.get("options", {})
    results, messages = from_python(*request)
    wanted_results, wanted_messages = from_command(*request)
    assert list(map(without_forecast, messages)) == list(map(without_forecast, wanted_messages))
    assert_same(results, wanted_results)
