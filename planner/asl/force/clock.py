"""How long the search may go on."""

import planner.progress
from planner.progress import Progress

TIME_LIMIT_S, FIRST_PLAN_S = 7, 60


class Clock:
    """Unless the player sets a limit, the search may go on for longer while it has no plan at all."""

    def __init__(self, time_limit_s: float | None, progress: Progress | None) -> None:
        self.progress = progress or Progress()
        limits = (FIRST_PLAN_S, TIME_LIMIT_S) if time_limit_s is None else (time_limit_s, time_limit_s)
        self._without_plan, self._with_plan = (planner.progress.Clock(limit, self.progress) for limit in limits)

    def left_s(self, has_plan: bool) -> float:
        return (self._with_plan if has_plan else self._without_plan).left_s
