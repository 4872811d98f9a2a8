"""Tasks come back in order, whatever becomes of the processes."""

import math
import os
import time

import psutil
import pytest

from planner.workers import Workers
from tests.support.tasks import fatal_to_workers


def test_the_task_of_a_worker_that_dies_is_done_again():
    before = set(psutil.Process().children())
    with Workers(2) as workers:
        (worker,) = set(psutil.Process().children()) - before
        tasks, deadline = [(os.getpid(), number) for number in range(5)], time.monotonic() + 60
        while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
            assert list(workers.map(fatal_to_workers, tasks)) == list(range(5))
            assert time.monotonic() < deadline


def test_an_error_reaches_the_caller_and_leaves_no_process():
    before = set(psutil.Process().children())
    with pytest.raises(ValueError, match=r"domain|nonnegative"), Workers(2) as workers:
        list(workers.map(math.sqrt, [4, -1]))
    assert set(psutil.Process().children()) <= before
