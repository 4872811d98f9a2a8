"""What every part of the benchmark uses: a clock, and a row of the report."""

import statistics
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Figure(NamedTuple):
    """One measurement. `most` or `least` is its target, and `beside` what it is compared with."""

    what: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None
    beside: str = ""

    @property
    def missed(self):
        return (self.most is not None and self.value > self.most) or (
            self.least is not None and self.value < self.least
        )


def timed(job):
    """The seconds that `job` takes, and its result."""
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def median_s(job, runs=5):
    return statistics.median(timed(job)[0] for _ in range(runs))


def memory_mb(process):
    """The resident memory of a process and its children."""
    family = psutil.Process(process.pid)
    return sum(member.memory_info().rss for member in [family, *family.children(recursive=True)]) / 1e6


def peak_mb(process):
    """The most memory that a process is seen to hold before it ends."""
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, memory_mb(process))
        time.sleep(0.005)
    return peak
