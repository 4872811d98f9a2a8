"""The benchmark: `python -m tests.benchmark [PART ...] [--scale N]`.

Each `bench_*.py` beside this file is a part. Its `figures(scale)` yields what it measures, on a job
`scale` times the usual size. Speed targets hold for the usual size.
"""

import argparse
import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

PARTS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def row(figure, judged):
    limits = [
        (word, limit) for word, limit in [("at most", figure.most), ("at least", figure.least)] if limit is not None
    ]
    target = " and ".join(f"{word} {limit:g}" for word, limit in limits) if judged else ""
    value = f"{figure.value:.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    verdict = ": MISSED" * (judged and figure.missed)
    return f"| {figure.what} | {value} {figure.unit} | {target}{verdict} | {figure.beside} |"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Measure speed against its targets.")
    parser.add_argument("parts", nargs="*", help=f"the start of a part's name: {', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=int, default=1, help="make each job this many times larger")
    asked = parser.parse_args()
    parts = [part for part in PARTS if part.startswith(tuple(asked.parts or [""]))]
    if not parts:
        parser.error(f"choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    judged, missed = asked.scale == 1, False
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PLANNER_CACHE_DIR"] = cache
        for part in parts:
            print(f"\n| {part} | Measured | Target | Beside |\n|---|---|---|---|")
            for figure in importlib.import_module(f"tests.benchmark.bench_{part}").figures(asked.scale):
                print(row(figure, judged), flush=True)
                missed |= judged and figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
