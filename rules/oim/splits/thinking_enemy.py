"""What an enemy who thinks may do, and the referee of his plans and of a mix of splits.

He has as many PS as the player and no reserve, and sends at most one force to each task. Like a split, his plan is one
assignment for each task.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.oim.splits.assignments import NOTHING, Assignment
from rules.oim.splits.battle_estimate import turns_to
from rules.oim.splits.outlook import Limits, Outlook, Plan, Task
from rules.oim.splits.referee import Prospects
from rules.oim.tables import KIND_TITLES
from rules.problems import Problem


class Enemy(NamedTuple):
    """The sizes of his forces, and whether he knows where the secret tasks lie."""

    limits: Limits
    knows_secret: bool = False

    def why_not_sent(self, task: Task, force: Assignment) -> str:
        """Why he cannot send this force to this task, if he cannot."""
        if force.kind is None:
            return ""
        title, (least, most) = KIND_TITLES[force.kind], self.limits[force.kind]
        if task.role == "secret" and not self.knows_secret:
            return "he does not know of the task"
        if not least <= force.ps <= most:
            return f"a {title} has {least} to {most} PS"
        if turns_to(task.enemy_distance, force.kind) > task.deadline:
            return f"a {title} does not arrive by the deadline"
        return ""

    def forces(self, task: Task, most_ps: int) -> list[Assignment]:
        """All that he could send to a task, the cheapest first."""
        sized = (Assignment(kind, ps) for ps in range(1, most_ps + 1) for kind in self.limits)
        return [NOTHING, *(force for force in sized if not self.why_not_sent(task, force))]


def plan_problems(outlook: Outlook, enemy: Enemy, plan: Sequence[Assignment]) -> list[Problem]:
    problems = [
        Problem(rule="force", message=f"the enemy's {force} at {task.name}: {reason}")
        for task, force in zip(outlook.tasks, plan, strict=True)
        if (reason := enemy.why_not_sent(task, force))
    ]
    if (total := sum(force.ps for force in plan)) > outlook.ps:
        problems.append(Problem(rule="army", message=f"the enemy's forces have {total} PS of his {outlook.ps}"))
    return problems


def meets(outlook: Outlook, plan: Sequence[Assignment]) -> dict[str, tuple[str, ...]]:
    """A plan as a split file writes it."""
    return {task.name: (str(force),) for task, force in zip(outlook.tasks, plan, strict=True) if force.kind}


def facing(outlook: Outlook, plans: Sequence[Sequence[Assignment]], weights: Sequence[float] = (1,)) -> Outlook:
    """`outlook` with these plans in place of those that the player thinks likely."""
    written = (
        Plan.model_construct(meets=meets(outlook, plan), weight=weight)
        for plan, weight in zip(plans, weights, strict=True)
    )
    return outlook.model_copy(update={"enemy_plans": tuple(written), "cautious": False})


def mix_score(
    outlook: Outlook, limits: Limits, splits: Sequence[Sequence[Assignment]], weights: Sequence[float]
) -> Fraction:
    """What the player can expect if he draws one of the `splits`, each with a chance in proportion to its weight."""
    exact = [Fraction(weight) for weight in weights]
    scores = (weight * Prospects(outlook, limits, split).score for split, weight in zip(splits, exact, strict=True))
    return sum(scores, Fraction()) / sum(exact)
