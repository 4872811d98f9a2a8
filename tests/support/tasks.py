"""Tasks for worker processes, which can run only the functions of a module that they can import."""

import os
import time


def process_after(seconds):
    time.sleep(seconds)
    return os.getpid()


def fatal_to_workers(task):
    """A worker dies of it, and the parent gives the number back."""
    parent, number = task
    if os.getpid() != parent:
        os._exit(1)
    time.sleep(0.01)
    return number
