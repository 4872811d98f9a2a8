"""Long work: its clock, and its end."""

import subprocess
import sys

from planner.progress import Clock, Progress


def test_a_stop_leaves_no_time():
    clock = Clock(600, progress := Progress())
    half = clock.share(0.5)
    assert 0 < half.left_s <= 300
    progress.stop()
    assert clock.left_s == half.left_s == 0


def test_a_job_is_stopped_when_the_program_ends():
    script = (
        "import time; from planner.progress import start\n"
        "def job(progress):\n"
        "    while not progress.stopped: time.sleep(0.01)\n"
        "    print('stopped', flush=True)\n"
        "start(job)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "stopped\n"


def test_there_is_grace_only_where_the_player_sets_no_limit():
    assert Clock(usual_s=7, grace_s=600).left_s <= 7 < Clock(usual_s=7, grace_s=600).with_grace().left_s
    assert Clock(1, usual_s=7, grace_s=600).with_grace().left_s <= 1
