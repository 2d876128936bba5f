"""Weighs the ensemble example as its runs grow, for docs/speed.md. Needs distributed, and Linux."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "examples/ensemble.py"


def main() -> None:
    print("| runs | seconds | peak MB of the largest process |\n|--:|--:|--:|")
    for runs in 1_000, 20_000, 100_000:
        with tempfile.TemporaryDirectory() as folder:
            began = time.perf_counter()
            command = [sys.executable, str(SCRIPT), "--runs", str(runs)]
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("the example failed")
        print(
            f"| {runs:,} | {time.perf_counter() - began:.0f} | {usage.ru_maxrss * 1.024e-3:.0f} |"
        )


if __name__ == "__main__":
    main()
