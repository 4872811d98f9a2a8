"""Each task's options, with their outcomes worked out beforehand.

A case is one enemy plan with one row of luck. An option's merits are a row of numbers in which more is never worse:
its points, and for each case the towns held, the PS lost (negated) and the PS inflicted. A split's merits are the sum
of its options', and its score follows from that sum alone.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.progress import Clock, in_time
from rules.oim.loss_table import leads_by_loss
from rules.oim.splits.assignments import NOTHING, Assignment, Assignments
from rules.oim.splits.battle_estimate import LUCK, LUCK_ROWS, Battles, TaskResult, detached_ps
from rules.oim.splits.outlook import MOST_PLANS, MOST_TASKS, WEIGHT_PLACES, Limits, Outlook, Task
from rules.oim.splits.referee import comes_to_both_towns, is_wanted, why_not_sent
from rules.oim.tables import SECRET_PK, TOWNS_PK, ForceKind

Ints = NDArray[np.int64]
Shape = tuple[ForceKind | None, ...]
Rank = tuple[int, int]


class Options(NamedTuple):
    """One task's options, the cheapest first."""

    forces: list[Assignment]
    ps: Ints
    merits: Ints

    def only(self, kept: Sequence[int] | NDArray[np.intp]) -> "Options":
        return Options([self.forces[index] for index in kept], self.ps[kept], self.merits[kept])

    def useful(self) -> "Options":
        """Without the forces that do no better than sending nothing, if that is allowed."""
        if self.forces[:1] != [NOTHING]:
            return self
        return self.only([0, *np.flatnonzero((self.merits > self.merits[0]).any(axis=1))])

    def undominated(self, clock: Clock) -> "Options":
        """Without each option that a cheaper one of its kind matches in every merit."""
        kept: dict[ForceKind | None, list[int]] = {}
        for index, force in enumerate(in_time(self.forces, clock)):
            rivals = kept.setdefault(force.kind, [])
            if not (self.merits[rivals] >= self.merits[index]).all(axis=1).any():
                rivals.append(index)
        return self.only(sorted(chain(*kept.values())))


def candidates(task: Task, limits: Limits, most_ps: int) -> Iterator[Assignment]:
    """Every force that could go to a task. A division too small to detach has no policy to choose."""
    yield NOTHING
    for ps in range(1, most_ps + 1):
        for kind in limits:
            if not why_not_sent(task, Assignment(kind, ps), limits):
                yield Assignment(kind, ps)
                if kind is ForceKind.DIVISION and detached_ps(ps, limits):
                    yield Assignment(kind, ps, detaches=True)


def wanted_forces(outlook: Outlook, limits: Limits) -> list[list[Assignment]]:
    return [[each for each in candidates(task, limits, outlook.ps) if is_wanted(task, each)] for task in outlook.tasks]


def shape_of(split: Assignments) -> Shape:
    return tuple(force.kind for force in split)


@lru_cache(2 * MOST_TASKS * MOST_PLANS)
def _outcomes(battles: Battles, task: Task, contacts: Assignments, ally_holds: bool, forces: Assignments) -> Ints:
    """By force and luck. They are kept, as many of the other assumptions that are tried leave the battles alone."""
    if ally_holds:
        return np.tile(np.array(TaskResult(held=True), np.int64), (len(forces), len(LUCK), 1))
    # Once a division never runs short of PS, more only add to its reserve, and each larger one fares the same.
    plenty = sum(most for _, (_, most) in battles.limits)
    settled: dict[object, TaskResult] = {}
    played = []
    for force, luck in product(forces, LUCK):
        alike = force.kind, force.detaches, luck
        played.append(result := settled.get(alike) or battles.play(task, force, contacts, luck))
        if force.ps - result.lost >= plenty:
            settled[alike] = result
    return np.fromiter(chain.from_iterable(played), np.int64).reshape(-1, len(LUCK), len(TaskResult._fields))


class Scorer:
    """Ranks splits in whole numbers: by the worst plan if the player is cautious, and then overall.

    Overall is the weighted sum over the cases, in units so large that the effort only breaks ties: fewer PS, and
    after that fewer divisions that detach. `tally` turns the leads in each case into that and each plan's own sum.
    """

    def __init__(self, outlook: Outlook, limits: Limits) -> None:
        self.outlook, self._battles = outlook, Battles.of(outlook, limits)
        self._plans = [plan for plan in outlook.enemy_plans if plan.weight]
        weights = np.array([round(plan.weight * 10**WEIGHT_PLACES) for plan in self._plans])
        self.tie_break = (outlook.ps + 1) * (len(outlook.tasks) + 1)
        by_plan = np.eye(len(self._plans), len(self._plans) if outlook.cautious else 0, dtype=np.int64)
        overall = weights // gcd(*weights) * self.tie_break
        self.tally = np.repeat(np.column_stack([overall, by_plan]), len(LUCK_ROWS), axis=0)
        contested = [comes_to_both_towns(outlook, plan) for plan in self._plans]
        self.for_no_town = -outlook.rivalry * TOWNS_PK * np.repeat(contested, len(LUCK_ROWS))
        self.for_lost, self.for_inflicted = np.array(leads_by_loss(outlook.ps, outlook.rivalry))

    def options(self, number: int, forces: list[Assignment], clock: Clock) -> Options:
        """The merits of `forces` at the task of this `number`."""
        task = self.outlook.tasks[number]
        places = [row[number] for row in LUCK_ROWS]
        by_plan = []
        for plan in in_time(self._plans, clock):
            outcomes = _outcomes(self._battles, task, plan.contacts(task), plan.ally_holds(task), tuple(forces))
            by_plan.append(outcomes[:, places])
        held, own_pk, enemy_pk, lost, inflicted = np.moveaxis(np.concatenate(by_plan, axis=1), 2, 0)
        for_holding = SECRET_PK if task.role == "secret" else 0
        towns = held if task.role == "town" else np.zeros_like(held)
        points = (own_pk - self.outlook.rivalry * enemy_pk + for_holding * held) @ self.tally
        ps = np.array([force.ps for force in forces], dtype=np.int64)
        detaching = np.array([1 if force.detaches else 0 for force in forces], int)
        points[:, 0] -= ps * (len(self.outlook.tasks) + 1) + detaching
        return Options(forces, ps, np.hstack([points, towns, -lost, inflicted]))

    def parts(self, merits: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """The points, towns held, PS lost and PS inflicted in rows of merits."""
        cases, tallies = self.tally.shape
        towns, spared, inflicted = (merits[..., tallies + n * cases : tallies + (n + 1) * cases] for n in range(3))
        return merits[..., :tallies], towns, -spared, inflicted

    def ranks(self, merits: Ints) -> tuple[Ints, Ints]:
        """For each row of summed merits, its worst plan (0 unless cautious) and its overall sum."""
        points, towns, lost, inflicted = self.parts(merits)
        leads = self.for_lost.take(lost, mode="clip") + self.for_inflicted.take(inflicted, mode="clip")
        leads += TOWNS_PK * (towns == 2) + self.for_no_town * (towns == 0)
        sums = points + leads @ self.tally
        return sums[..., 1:].min(axis=-1) if self.outlook.cautious else np.zeros_like(sums[..., 0]), sums[..., 0]

    def rank(self, tasks: Sequence[Options], split: Assignments) -> Rank:
        rows = [options.merits[options.forces.index(force)] for options, force in zip(tasks, split, strict=True)]
        worst, overall = self.ranks(np.sum(rows, axis=0))
        return int(worst), int(overall)

    def in_pk(self, value: float) -> float:
        """The worst plan or the overall sum, whichever comes first, as a score. Rounding up removes the effort."""
        if self.outlook.cautious:
            return value / len(LUCK_ROWS)
        return float(-(-value // self.tie_break) * self.tie_break / self.tally[:, 0].sum())
