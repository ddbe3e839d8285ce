"""Measures Durer as whole processes, and prints the tables of docs/performance.md as Markdown.

Needs a release build of durer and GNU time. `peers` also needs MiniZinc with Gecode, and ortools.
"""

import argparse
import sys
from pathlib import Path

import alone
import peers
import versus
from process import MeasurementError

RELEASE_BUILD = Path(__file__).resolve().parents[2] / "target/release/durer"


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/compare", description=__doc__)
    modes = parser.add_subparsers(required=True, metavar="MODE")
    for module in (peers, alone, versus):
        summary = str(module.__doc__).splitlines()[0]
        mode = modes.add_parser(module.__name__, help=summary, description=module.__doc__)
        module.add_arguments(mode)
        mode.add_argument("--durer", type=Path, default=RELEASE_BUILD, help="the binary to measure")
        mode.set_defaults(run=module.run)
    options = parser.parse_args()
    options.durer = options.durer.resolve()
    try:
        options.run(options)
    except (MeasurementError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
