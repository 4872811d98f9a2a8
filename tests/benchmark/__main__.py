"""The benchmark: `python -m tests.benchmark [PART ...] [--scale N]`.

Each `bench_*.py` beside this file is a part. Its `figures(scale)` yields what it measures, on a job
`scale` times the usual size. Speed targets hold for the usual size.
"""

import argparse
import os
import platform
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tests.benchmark.report import report

PARTS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def names(word, part):
    """A part's whole name names it alone, so that dba_battle can be run without dba_battlefield."""
    return word == part if word in PARTS else part.startswith(word)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Measure speed against its targets.")
    parser.add_argument("parts", nargs="*", help=f"the start of a part's name: {', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=int, default=1, help="make each job this many times larger")
    asked = parser.parse_args()
    parts = [part for part in PARTS if not asked.parts or any(names(word, part) for word in asked.parts)]
    if not parts:
        parser.error(f"choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as data:
        os.environ.update(PLANNER_CACHE_DIR=cache, PLANNER_DATA_DIR=data)
        for part in parts:
            with ProcessPoolExecutor(1, get_context("spawn")) as own_process:
                missed |= own_process.submit(report, part, asked.scale).result()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
