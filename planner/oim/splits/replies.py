"""The enemy's best reply to a split or to a mix, checked by the referee."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from planner.oim.answers import Reply, SecretTask
from planner.oim.payoffs.best_answers import BestAnswer, Payoffs
from planner.oim.splits.report import pk, rounded_up
from planner.progress import Clock
from rules.answers import require_legal
from rules.errors import RefereeError
from rules.oim.splits.assignments import Assignments
from rules.oim.splits.outlook import Limits, Outlook
from rules.oim.splits.thinking_enemy import Enemy, facing, meets, mix_score, plan_problems

TOLERANCE_PK = 1e-6
_LEAST_S = 0.05  # for one reply after the time limit, which is enough for most


class Replies:
    """A stop does not end its `clock`, as every split that is shown needs its reply."""

    def __init__(self, outlook: Outlook, limits: Limits, enemy: Enemy, clock: Clock) -> None:
        self.payoffs, self._clock = Payoffs(outlook, limits, enemy), clock

    def assuming(self, outlook: Outlook) -> "Replies":
        return Replies(outlook, self.payoffs.limits, self.payoffs.enemy, self._clock)

    def to(self, split: Assignments) -> Reply:
        return self.to_mix([split], [1])

    def to_mix(self, splits: Sequence[Assignments], weights: Sequence[float]) -> Reply:
        return self.refereed(splits, weights, self.search(splits, weights))

    def search(self, splits: Sequence[Assignments], weights: Sequence[float]) -> BestAnswer:
        return self.payoffs.best_reply(splits, weights, Clock(usual_s=max(self._clock.left_s / 4, _LEAST_S)))

    def refereed(self, splits: Sequence[Assignments], weights: Sequence[float], reply: BestAnswer) -> Reply:
        assert reply.forces
        outlook = self.payoffs.outlook
        require_legal(plan_problems(outlook, self.payoffs.enemy, reply.forces), "the enemy's best reply")
        score = mix_score(facing(outlook, [reply.forces]), self.payoffs.limits, splits, weights)
        if not math.isclose(score, reply.score, abs_tol=TOLERANCE_PK):
            raise RefereeError(f"the referee rejected the best reply: it leaves {float(score)}, not {reply.score}")
        least = pk(score) if reply.proved else -rounded_up(-reply.bound)
        return Reply(score=pk(score), meets=meets(outlook, reply.forces), optimal=reply.proved, least=least)

    def secret(self, splits: Sequence[Assignments], weights: Sequence[float], worth: Fraction) -> SecretTask | None:
        """None if no force goes to a secret task."""
        tasks = self.payoffs.outlook.tasks
        if any(
            force.kind and task.role == "secret" for each in splits for task, force in zip(tasks, each, strict=True)
        ):
            return SecretTask(pk=pk(worth), if_known=self._informed.to_mix(splits, weights))
        return None

    @cached_property
    def _informed(self) -> "Replies":
        payoffs = self.payoffs
        return Replies(payoffs.outlook, payoffs.limits, payoffs.enemy._replace(knows_secret=True), self._clock)
