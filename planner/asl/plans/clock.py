"""How long the search may go on."""

import time

from planner.progress import Progress


class Clock:
    """One limit holds once there is a plan, and another while there is none. A stop ends both."""

    def __init__(self, progress: Progress, limit_s: float, first_plan_s: float) -> None:
        self.progress = progress
        self._began, self._limit_s, self._first_plan_s = time.monotonic(), limit_s, first_plan_s

    def left_s(self, has_plan: bool) -> float:
        if self.progress.stopped:
            return 0
        return self._began + (self._limit_s if has_plan else self._first_plan_s) - time.monotonic()
