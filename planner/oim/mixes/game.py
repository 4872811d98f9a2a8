"""The splits and plans that have been met so far, and each side's search for a better one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from planner.oim.payoffs.best_answers import BestAnswer
from planner.oim.payoffs.branch_and_bound import Array
from planner.oim.splits.options import wanted_forces
from planner.oim.splits.question import Question
from planner.oim.splits.replies import TOLERANCE_PK
from planner.oim.splits.search import Search
from planner.progress import Clock, OutOfTimeError
from rules.answers import Status
from rules.oim.splits.assignments import Assignments
from rules.oim.splits.thinking_enemy import facing

_WEIGHT_OF_ALL = 1000  # a plan's weight counts to a few decimal places only


class Mixed(NamedTuple):
    """Splits with their weights, and the enemy's best reply to them."""

    splits: list[Assignments]
    weights: list[float]
    reply: BestAnswer

    @property
    def guarantee(self) -> float:
        return self.reply.bound


class Game:
    """Every one of the `splits` keeps to the player's wishes, and can be fielded."""

    def __init__(self, question: Question, first: Assignments) -> None:
        self._question, self._payoffs = question, question.replies.payoffs
        self._options = [tuple(forces) for forces in wanted_forces(question.outlook, question.limits)]
        self.splits: list[Assignments] = [first]
        self.plans: list[Assignments] = []

    def scores(self, splits: Sequence[Assignments]) -> Array:
        """By split, against each of the plans so far."""
        return self._payoffs.scores(splits, self.plans)

    def answered(self, splits: Sequence[Assignments], weights: Sequence[float] | Array) -> Mixed:
        """The splits that have any weight, with their best reply, which joins the plans."""
        used = np.flatnonzero(weights).tolist()
        splits, weights = [splits[n] for n in used], [float(weights[n]) for n in used]
        reply = self._question.replies.search(splits, weights)
        if reply.forces and reply.forces not in self.plans:
            self.plans.append(reply.forces)
        return Mixed(splits, weights, reply)

    def better_split(
        self, plans: Sequence[Assignments], weights: Sequence[float] | None, score: float, clock: Clock
    ) -> BestAnswer:
        """The best split, if it beats `score`: on average, or with no `weights` against its worst plan."""
        while True:
            best = self._payoffs.best_split(self._options, plans, weights, score + TOLERANCE_PK, clock)
            if best.forces is None or self._can_field(best.forces):
                break
            if not self._drop_what_no_list_fields(best.forces):
                best = self._within_miniatures(plans, weights, score, best.bound, clock)
                break
        if best.forces and best.forces not in self.splits:
            self.splits.append(best.forces)
        return best

    def _can_field(self, split: Assignments) -> bool:
        return self._question.builder is None or self._question.builder.can_field(split).found

    def _drop_what_no_list_fields(self, split: Assignments) -> bool:
        """Whether any of these forces cannot be fielded even by itself. It is then no option for any task."""
        builder = self._question.builder
        refused = {force for force in split if builder and builder.can_field((force,)) is Status.IMPOSSIBLE}
        self._options = [tuple(force for force in forces if force not in refused) for forces in self._options]
        return bool(refused)

    def _within_miniatures(
        self, plans: Sequence[Assignments], weights: Sequence[float] | None, score: float, bound: float, clock: Clock
    ) -> BestAnswer:
        """The forces compete for miniatures, so the search that has the rosters in its model must decide."""
        question = self._question
        scaled = [_WEIGHT_OF_ALL * weight for weight in weights] if weights else [1] * len(plans)
        outlook = facing(question.outlook, plans, scaled).model_copy(update={"cautious": weights is None})
        with suppress(OutOfTimeError):
            found = Search(outlook, question.limits, question.builder, clock).best(clock, near=self.splits)
            if found.split:
                row = self._payoffs.scores([found.split], plans)[0]
                value = float(np.average(row, weights=weights) if weights else row.min())
                better = found.split if value > score + TOLERANCE_PK else None
                return BestAnswer(better, value, value if found.proved else min(bound, found.bound), found.proved)
        return BestAnswer(None, score, bound, proved=False)
