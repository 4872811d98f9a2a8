"""The time limit of a plan. Every loop that can take long checks it, and is broken off by an exception.

Whatever is kept, such as a bound or the incumbent, changes in one assignment, so it still holds after that.
"""

from math import inf

from planner.progress import Clock, OutOfTimeError

#: A step is about as much work as to visit one location in a route search. The first are enough for a first plan of
#: the largest force on four boards. Once there is a plan only the second are left, which take half a second,
#: and none if it has taken the third to get that plan.
_OVERTIME_STEPS, _STEPS_WITH_PLAN, _LONG_WAIT_STEPS = 600_000, 20_000, 170_000


class Deadline:
    """Overtime is counted in steps and not in seconds, so a force gets its first plan on any machine."""

    def __init__(self, clock: Clock) -> None:
        self._usual, self._with_grace = clock, clock.with_grace()
        self._steps = 0.0
        self._most_steps: float = _OVERTIME_STEPS
        self.has_plan = False

    @property
    def clock(self) -> Clock:
        return self._usual if self.has_plan else self._with_grace

    def check(self, steps: float = inf) -> None:
        """Call this before a piece of work. Only work that leads straight to a plan gives its `steps`, for overtime."""
        if self.clock.out_of_time:
            if self.has_plan:
                self._most_steps = min(self._most_steps, self._steps + _STEPS_WITH_PLAN, _LONG_WAIT_STEPS)
            if self._steps + steps > self._most_steps:
                raise OutOfTimeError
            self._steps += steps

    def allow(self, seconds: float) -> None:
        """Leave at least so long for last touches to the plan."""
        if self._usual.left_s < seconds:
            self._usual = Clock(seconds)
