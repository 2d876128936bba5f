"""The whole command: ``outpace-full``, which ``outpace`` starts, or ``python -m outpace``."""

import signal
import sys

from . import _engine


def main() -> None:
    # Python would hold Ctrl-C back until the command is over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_engine.command(["outpace", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
