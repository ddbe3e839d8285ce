"""The `durer` command."""

import signal
import sys

from . import _engine


def main() -> int:
    # The command answers Ctrl-C itself, by saying what it knows so far.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.command(["durer", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
